#pragma once

#include "app/options.h"

namespace diorama {

/// An exit status where there is nothing left to do: after `--help`, `--version` or bad usage.
using Invocation = std::variant<RunOptions, InspectOptions, AuditOptions, ExitStatus>;

Invocation parse_command_line(int argc, const char* const* argv);

}  // namespace diorama
