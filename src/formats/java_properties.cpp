#include "formats/java_properties.h"

#include <algorithm>
#include <charconv>
#include <optional>

#include "formats/encoding.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

constexpr std::string_view property_blanks = " \t\f";

void skip_property_blanks(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(property_blanks), text.size()));
}

std::string_view take_property_line(std::string_view& text) {
    std::string_view line = take_line(text);
    skip_property_blanks(line);
    return line;
}

/// Takes `\uXXXX` off the front of the text, if that is how it starts.
std::optional<unsigned> take_utf16_escape(std::string_view& text) {
    unsigned code = 0;
    if (text.size() < 6 || !text.starts_with("\\u")) return std::nullopt;
    if (std::from_chars(&text[2], text.data() + 6, code, 16).ptr != text.data() + 6) return std::nullopt;
    text.remove_prefix(6);
    return code;
}

/// Unescapes the text up to the first of `ends` that is not escaped, and takes that much off it.
std::string take_unescaped(std::string_view& text, std::string_view ends) {
    std::string plain;
    while (!text.empty() && ends.find(text.front()) == std::string_view::npos) {
        if (auto code = take_utf16_escape(text)) {
            std::string_view rest = text;
            const unsigned low = take_utf16_escape(rest).value_or(0);
            if (*code >> 10U == 0x36 && low >> 10U == 0x37) {
                code = 0x10000 + ((*code & 0x3FFU) << 10U) + (low & 0x3FFU);
                text = rest;
            }
            append_utf8(plain, *code == 0 ? 0xFFFD : *code);
            continue;
        }
        const bool escaped = text.front() == '\\' && text.size() > 1;
        const char letter = text[escaped ? 1 : 0];
        // Every value here is shown on one line.
        plain += escaped && std::string_view("tnrf").find(letter) != std::string_view::npos ? ' ' : letter;
        text.remove_prefix(escaped ? 2 : 1);
    }
    return plain;
}

bool is_continued(std::string_view line) {
    return (line.size() - (line.find_last_not_of('\\') + 1)) % 2 == 1;
}

}  // namespace

std::map<std::string, JavaProperty> parse_java_properties(std::string_view text) {
    std::map<std::string, JavaProperty> properties;
    for (int number = 1; !text.empty(); ++number) {
        const int first_line = number;
        std::string_view last = take_property_line(text);
        if (last.empty() || last.front() == '#' || last.front() == '!') continue;
        std::string line(last);
        for (; is_continued(last); ++number) {
            line.pop_back();
            line += last = take_property_line(text);
        }
        std::string_view rest = line;
        const std::string key = take_unescaped(rest, "=: \t\f");
        skip_property_blanks(rest);
        if (rest.starts_with('=') || rest.starts_with(':')) rest.remove_prefix(1);
        skip_property_blanks(rest);
        rest = rest.substr(0, rest.find_last_not_of(property_blanks) + 1);
        properties[key] = {take_unescaped(rest, ""), first_line};
    }
    return properties;
}

}  // namespace diorama
