#include "app/output.h"

#include <algorithm>
#include <chrono>
#include <iostream>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "core/json.h"

namespace diorama {

void print_line(std::string_view line) {
    std::cout << line << '\n' << std::flush;
}

void print_reply(const Reply& reply) {
    if (reply && reply->is_null()) return;
    Json line{{"ok", static_cast<bool>(reply)}};
    if (reply) {
        line.update(*reply);
    } else {
        line["error"] = reply.error().message;
    }
    print_line(to_line(line));
}

void print_warnings(std::span<const std::string> warnings) {
    for (const std::string& warning : warnings) std::cerr << "warning: " << warning << '\n';
}

void show_progress_of(const Command& command) {
#ifdef _WIN32
    const bool is_terminal = _isatty(2) != 0;
#else
    const bool is_terminal = isatty(STDERR_FILENO) != 0;
#endif
    if (!command.prepare || !is_terminal) return;
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds period(500);
    Clock::time_point next = Clock::now() + period;
    std::size_t width = 0;
    while (const std::optional<Preparation> left = command.prepare()) {
        if (Clock::now() < next) continue;
        next = Clock::now() + period;
        const std::string percent = left->fraction ? fmt::format(", {:.0f}%", 100 * *left->fraction) : "";
        const std::string line =
            fmt::format("{}: {}{}; Ctrl+C ends the run", command.verb, left->stage, percent);
        width = std::max(width, line.size());
        std::cerr << fmt::format("\r{:{}}", line, width);
    }
    if (width > 0) std::cerr << fmt::format("\r{:{}}\r", "", width);
}

ExitStatus report_failure(const Error& error) {
    std::cerr << error.message << '\n';
    return ExitStatus::failed;
}

ExitStatus report_bad_usage(const Error& error) {
    std::cerr << "diorama: " << error.message << "\nRun 'diorama --help' for the options.\n";
    return ExitStatus::bad_usage;
}

}  // namespace diorama
