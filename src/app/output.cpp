#include "app/output.h"

#include <iostream>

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

ExitStatus report_failure(const Error& error) {
    std::cerr << error.message << '\n';
    return ExitStatus::failed;
}

ExitStatus report_bad_usage(const Error& error) {
    std::cerr << "diorama: " << error.message << "\nRun 'diorama --help' for the options.\n";
    return ExitStatus::bad_usage;
}

}  // namespace diorama
