#include "app/script.h"

#include <fstream>
#include <iostream>

#include "app/output.h"
#include "core/json.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

constexpr std::size_t max_script_bytes = 64U << 20U;

/// A byte 10 in UTF-16 need not end a line, so such text can only be decoded whole.
bool is_wide_text(std::string_view first_line) {
    return first_line.starts_with("\xFF\xFE") || first_line.starts_with("\xFE\xFF") ||
           first_line.substr(0, 2).find('\0') != std::string_view::npos;
}

/// A shell gives `<(command)` as a pipe; `/dev/stdin` and `/dev/null` may be devices.
Result<std::string> read_script(const std::filesystem::path& file) {
    if (std::error_code ignored; !is_fifo(file, ignored) && !is_character_file(file, ignored))
        return read_text_file(file, max_script_bytes);
    std::ifstream pipe(file, std::ios::binary);
    if (!pipe) return fail("{}: it cannot be opened", path_text(file));
    std::string bytes;
    for (char byte = 0; pipe.get(byte); bytes += byte) {
        if (bytes.size() == max_script_bytes) {
            return fail("{}: it is over the limit of {} MiB", path_text(file), max_script_bytes >> 20U);
        }
    }
    return normalize_text(std::move(bytes));
}

Status run_script_file(const std::filesystem::path& file, const Execute& execute) {
    const auto text = read_script(file);
    if (!text) return text.error();
    std::string_view rest = *text;
    for (int number = 1; !rest.empty(); ++number) {
        const Reply reply = execute(take_line(rest));
        print_reply(reply);
        if (!reply) return fail("{}:{}: {}", path_text(file), number, reply.error().message);
    }
    return {};
}

}  // namespace

Status read_standard_input(const std::function<void(std::string_view line)>& take) {
    std::string bytes;
    const auto hand_over = [&] {
        const std::string text = normalize_text(std::exchange(bytes, {}));
        for (std::string_view rest = text; !rest.empty();) take(take_line(rest));
    };
    int number = 1;
    for (char byte = 0; std::cin.get(byte);) {
        bytes += byte;
        if (bytes.size() > max_script_bytes) {
            return fail("standard input:{}: the line is over the limit of {} MiB", number,
                        max_script_bytes >> 20U);
        }
        // A blank first line does not tell yet.
        if (byte != '\n' || (number == 1 && (bytes.size() == 1 || is_wide_text(bytes)))) continue;
        number += bytes.size() > 1 && bytes.front() == '\n' ? 2 : 1;
        hand_over();
    }
    hand_over();
    return {};
}

Status run_script(const RunOptions& options, const Execute& execute) {
    if (options.script.empty()) return {};
    if (!options.script_is_standard_input()) return run_script_file(options.script, execute);
    return read_standard_input([&](std::string_view line) { print_reply(execute(line)); });
}

}  // namespace diorama
