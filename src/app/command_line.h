#pragma once

#include "app/options.h"

namespace diorama {

/// The parsed command line. It is an `ExitStatus` if there is nothing to run: after `--help`, `--version` or
/// bad usage.
using Invocation = std::variant<RunOptions, InspectOptions, AuditOptions, ExitStatus>;

Invocation parse_command_line(int argc, const char* const* argv);

}  // namespace diorama
