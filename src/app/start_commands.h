#pragma once

#include "app/script.h"
#include "sim/session.h"

namespace diorama {

/// The console commands that `--mode` and `--set` stand for. They are checked here but not run, so
/// that bad usage is reported before a large room is read. The session learns that they win over a level's
/// own.
Result<std::vector<std::string>> start_commands(const RunOptions& options, Session& session);

Status execute_all(const Execute& execute, std::span<const std::string> commands);

}  // namespace diorama
