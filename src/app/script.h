// `--script`: console commands from a file or from standard input.
#pragma once

#include "app/options.h"
#include "core/command.h"

namespace diorama {

using Execute = std::function<Reply(std::string_view line)>;

/// Runs the `--script`, if any, and prints each reply. A script file stops at the first error, reported as
/// `FILE:LINE: cause`. A script on standard input continues after errors.
Status run_script(const RunOptions& options, const Execute& execute);

/// Calls `take` with each line of standard input as it arrives, in UTF-8, until the input ends.
Status read_standard_input(const std::function<void(std::string_view line)>& take);

}  // namespace diorama
