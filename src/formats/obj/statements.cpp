#include "formats/obj/statements.h"

#include <algorithm>

#include "formats/encoding.h"
#include "formats/text_file.h"

namespace diorama::obj {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool is_letter(char letter) {
    return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z';
}

bool is_capital(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

/// The text between the quotes that `rest` starts with, if no more than a comment follows them.
std::optional<std::string_view> quoted_name(std::string_view rest) {
    if (!rest.starts_with('"') && !rest.starts_with('\'')) return std::nullopt;
    const std::size_t close = rest.find(rest.front(), 1);
    if (close == nowhere) return std::nullopt;
    const std::string_view after = trimmed(rest.substr(close + 1));
    if (!after.empty() && !after.starts_with('#')) return std::nullopt;
    return rest.substr(1, close - 1);
}

/// A comment is never continued, and neither is a name or a path that happens to end in a backslash.
bool is_continued(std::string_view line) {
    if (!line.ends_with('\\') || line.find('#') != nowhere) return false;
    if (line.size() == 1 || is_blank(line[line.size() - 2])) return true;
    std::string_view last_word = line.substr(line.find_last_of(" \t") + 1);
    const std::string_view keyword = take_word(line);
    const bool names_something = keyword == "o" || keyword == "g" || keyword.size() > 2;
    last_word.remove_suffix(1);
    return !names_something && last_word.find_first_not_of("0123456789+-.,/eEvtnf") == nowhere;
}

/// Moves past a number that is written as in C.
bool skip_number(const char*& at, const char* end) {
    const auto skip_sign = [&] { at += at != end && (*at == '-' || *at == '+'); };
    const auto skip_digits = [&] {
        const char* start = at;
        while (at != end && is_digit(*at)) ++at;
        return at - start;
    };
    skip_sign();
    auto digits = skip_digits();
    if (at != end && *at == '.') {
        ++at;
        digits += skip_digits();
    }
    if (digits == 0) return false;
    if (at == end || (*at != 'e' && *at != 'E')) return true;
    ++at;
    skip_sign();
    digits = skip_digits();
    return digits > 0 && digits < 9;  // The parser would read a longer exponent as the number 0.
}

}  // namespace

Result<std::string> read_statements(const std::filesystem::path& file, std::uintmax_t max_bytes,
                                    std::string& code_page) {
    auto text = read_text_file(file, max_bytes, &code_page);
    if (text) make_marks_plain(*text);
    return text;
}

std::string_view StatementReader::take_line() {
    const std::string_view line = text_.substr(0, text_.find('\n'));
    text_.remove_prefix(std::min(line.size() + 1, text_.size()));
    ++lines_read_;
    return trimmed(line);
}

std::optional<Statement> StatementReader::next() {
    while (!text_.empty()) {
        std::string_view line = take_line();
        const std::uint32_t first_line = lines_read_;
        if (line.ends_with('\\') && is_continued(line)) {
            joined_.clear();
            for (; is_continued(line); line = take_line()) joined_.append(line, 0, line.size() - 1) += ' ';
            line = trimmed(joined_.append(line));
        }
        if (line.empty() || line.front() == '#') continue;

        std::size_t length = 1;
        while (length < line.size() && !is_blank(line[length])) ++length;
        std::string_view keyword = line.substr(0, length);
        if (std::ranges::any_of(keyword, is_capital)) keyword = lowered_ = lower_case(keyword);
        return Statement{keyword, trimmed(line.substr(length)), first_line};
    }
    return std::nullopt;
}

std::size_t statement_boundary(std::string_view text, std::size_t at) {
    for (; (at = text.find('\n', at)) != nowhere; ++at) {
        std::size_t end = at;
        while (end > 0 && is_blank(text[end - 1])) --end;
        if (end == 0 || text[end - 1] != '\\') return at + 1;
    }
    return text.size();
}

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

std::string lower_case(std::string_view text) {
    std::string lowered(text);
    for (char& letter : lowered) {
        if (is_capital(letter)) letter += 'a' - 'A';
    }
    return lowered;
}

std::string_view take_word(std::string_view& text) {
    text = trimmed(text);
    const std::string_view word = text.substr(0, text.find_first_of(" \t"));
    text.remove_prefix(word.size());
    return word;
}

std::string excerpt(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 120);
    while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;
    std::string shown(text.substr(0, length));
    std::ranges::replace_if(
        shown, [](char letter) { return (letter & 0xE0) == 0; }, ' ');
    return fmt::format("'{}{}'", shown, length < text.size() ? "..." : "");
}

std::string_view name_in(std::string_view rest) {
    if (const auto quoted = quoted_name(rest)) return *quoted;
    for (std::size_t at = 0; (at = rest.find('#', at)) != nowhere; ++at) {
        const bool stands_alone =
            (at == 0 || is_blank(rest[at - 1])) && (at + 1 == rest.size() || is_blank(rest[at + 1]));
        if (stands_alone) return trimmed(rest.substr(0, at));
    }
    return rest;
}

std::string_view before_tight_comment(std::string_view name) {
    for (std::size_t at = 1; (at = name.find('#', at)) != nowhere && at + 1 < name.size(); ++at) {
        if (is_blank(name[at - 1]) && is_letter(name[at + 1])) return trimmed(name.substr(0, at));
    }
    return name;
}

std::string_view file_name_in(std::string_view rest) {
    if (const auto quoted = quoted_name(rest)) return *quoted;
    for (std::string_view unread = rest; !unread.empty();) {
        const std::string_view word = take_word(unread);
        const std::size_t dot = word.rfind('.');
        const bool has_extension = dot != nowhere && dot + 1 < word.size() && is_letter(word[dot + 1]);
        if (has_extension && trimmed(unread).starts_with('#'))
            return rest.substr(0, rest.size() - unread.size());
    }
    return rest.find('.') == nowhere ? name_in(rest) : rest;
}

std::string_view before_comment(std::string_view words) {
    for (std::size_t at = 0; (at = words.find('#', at)) != nowhere; ++at) {
        const bool in_windows_nan =
            at > 0 && words[at - 1] == '.' && at + 1 < words.size() && is_capital(words[at + 1]);
        if (!in_windows_nan) return trimmed(words.substr(0, at));
    }
    return words;
}

std::optional<int> count_numbers(std::string_view words) {
    const char* at = words.data();
    const char* end = at + words.size();
    int count = 0;
    for (; at != end; ++count) {
        if (!skip_number(at, end) || (at != end && !is_blank(*at))) return std::nullopt;
        while (at != end && is_blank(*at)) ++at;
    }
    return count;
}

bool spells_no_number(std::string_view word) {
    if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
    const std::string lowered = lower_case(word);
    return lowered == "nan" || lowered.starts_with("nan(") || lowered == "inf" || lowered == "infinity" ||
           lowered.starts_with("1.#");
}

std::optional<std::string> respell_numbers(std::string& words) {
    const bool has_points = words.find('.') != nowhere;
    std::string respelled;
    std::string_view rest = words;
    for (std::string_view word; !(word = take_word(rest)).empty();) {
        std::string number(word.substr(0, word.size() - word.ends_with(',')));
        const bool has_comma = number.find(',') != nowhere;
        std::ranges::replace(number, ',', '.');
        std::ranges::replace(number, 'D', 'e');  // Fortran's exponent.
        if (count_numbers(number) != 1) {
            const std::string_view hint =
                has_comma ? "; put spaces between numbers, and no thousands marks" : "";
            return fmt::format("{} is not a {}number{}", excerpt(word),
                               spells_no_number(word) ? "finite " : "", hint);
        }
        if (has_comma && has_points) {
            return fmt::format("{} has a comma where other numbers have a decimal point", excerpt(word));
        }
        respelled += number + ' ';
    }
    words = trimmed(respelled);
    return std::nullopt;
}

}  // namespace diorama::obj
