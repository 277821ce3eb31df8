// Standard output holds answers only; everything else goes to standard error.
#pragma once

#include "app/options.h"
#include "core/command.h"

namespace diorama {

/// Flushed at once, since another program may be waiting for it.
void print_line(std::string_view line);
/// `{"ok":true,...}` or `{"ok":false,"error":"..."}`; nothing for a line that held no command.
void print_reply(const Reply& reply);
void print_warnings(std::span<const std::string> warnings);
/// Where standard error is a terminal, does a slow command's work ahead, and shows there how far it is.
void show_progress_of(const Command& command);

ExitStatus report_failure(const Error& error);
ExitStatus report_bad_usage(const Error& error);

}  // namespace diorama
