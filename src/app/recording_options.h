// What `--replay` and `--record` do, for a window and a headless run alike.
#pragma once

#include "app/options.h"
#include "sim/session.h"

namespace diorama {

/// Goes to the start of `--replay`'s file, if there is one. It then plays as time passes.
Status open_replay(Session& session, const RunOptions& options);
/// Plays it to its end, or fails at the first tick that differs.
Status finish_replay(Session& session, const RunOptions& options);
/// Writes the run so far to `--record`'s file, if there is one, and all until `Timeline::stop_recording`.
Status start_recording(Session& session, const RunOptions& options);

}  // namespace diorama
