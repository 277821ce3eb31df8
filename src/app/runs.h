// The four ways to run the program. Each is defined in the .cpp file of the same name.
#pragma once

#include <functional>

#include "app/options.h"

namespace diorama {

class Session;

/// `diorama`: runs until the window is closed, or its screenshot is taken.
ExitStatus run_window(const RunOptions& options);
/// `diorama inspect`: loads a model file and prints what it contains.
ExitStatus inspect(const InspectOptions& options);
/// `diorama audit`: tests the follow camera throughout a level, and prints the results.
ExitStatus run_audit(const AuditOptions& options);
/// `diorama --headless`: no display, no saved settings, and no OpenGL until pixels are needed.
ExitStatus run_headless(const RunOptions& options);

/// Starts a session with no display, opens `FILE` or the apartment, applies `--set` and `--mode`, and then
/// runs `work`. Reports any failure.
ExitStatus with_headless_session(const RunOptions& options, const std::function<Status(Session&)>& work);

}  // namespace diorama
