// Terminal output. Command replies go to standard output, and everything else to standard error.
#pragma once

#include "app/options.h"
#include "core/command.h"

namespace diorama {

/// Prints a line and flushes it, since another program may be waiting for it.
void print_line(std::string_view line);
/// Prints `{"ok":true,...}` or `{"ok":false,"error":"..."}`, or nothing for a line with no command.
void print_reply(const Reply& reply);
void print_warnings(std::span<const std::string> warnings);
/// If standard error is a terminal, runs a slow command's `prepare` step and prints its progress there.
void show_progress_of(const Command& command);

ExitStatus report_failure(const Error& error);
ExitStatus report_bad_usage(const Error& error);

}  // namespace diorama
