#pragma once

#include "app/script.h"
#include "sim/session.h"

namespace diorama {

/// Converts `--mode` and `--set` to console commands. They are validated but not run, so that bad usage is
/// reported before a large room is loaded. Also tells the session that they override a level's own settings.
Result<std::vector<std::string>> start_commands(const RunOptions& options, Session& session);

Status execute_all(const Execute& execute, std::span<const std::string> commands);

}  // namespace diorama
