#pragma once

#include "app/script.h"
#include "sim/simulation.h"

namespace diorama {

/// The console commands that `--mode` and `--set` stand for. They are checked here but not run, so
/// that bad usage is reported before a large room is read.
Result<std::vector<std::string>> start_commands(const RunOptions& options, const Simulation& simulation);

Status execute_all(const Execute& execute, std::span<const std::string> commands);

}  // namespace diorama
