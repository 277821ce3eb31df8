// `--script`: console commands from a file or from standard input.
#pragma once

#include "app/options.h"
#include "core/command.h"

namespace diorama {

using Execute = std::function<Reply(std::string_view line)>;

/// Runs the script that the options name, if any, to its end, and prints each answer. In a file the
/// first failure ends it, as `FILE:LINE: cause`; on standard input it goes on.
Status run_script(const RunOptions& options, const Execute& execute);

/// Hands over each line of standard input as soon as it has come, in UTF-8, until the input ends.
Status read_standard_input(const std::function<void(std::string_view line)>& take);

}  // namespace diorama
