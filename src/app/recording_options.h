// Implements `--replay` and `--record`, for both windowed and headless runs.
#pragma once

#include "app/options.h"
#include "sim/session.h"

namespace diorama {

/// Opens the `--replay` file, if any, and seeks to its start. Later ticks play it back.
Status open_replay(Session& session, const RunOptions& options);
/// Plays the replay to its end. Fails at the first tick that differs from the recording.
Status finish_replay(Session& session, const RunOptions& options);
/// Writes the run so far to the `--record` file, if any, and keeps appending until
/// `Timeline::stop_recording`.
Status start_recording(Session& session, const RunOptions& options);

}  // namespace diorama
