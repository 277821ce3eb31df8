// The tokeniser for OBJ and MTL files: lines, words and numbers.
#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/result.h"

namespace diorama::obj {

/// Reads an OBJ or MTL file as UTF-8, with ASCII spaces and `\n` line ends. For `code_page`, see `to_utf8`.
Result<std::string> read_statements(const std::filesystem::path& file, std::uintmax_t max_bytes,
                                    std::string& code_page);

struct Statement {
    std::string_view keyword;  ///< In lower case.
    std::string_view rest;     ///< Trimmed. Any comment is kept, since a name may contain `#`.
    std::uint32_t line = 0;    ///< For a continued statement, its first line.
};

/// Skips blank lines and comments, and joins continued lines. The text has `\n` line ends.
class StatementReader {
public:
    explicit StatementReader(std::string_view text, std::uint32_t lines_before = 0)
        : text_(text), lines_read_(lines_before) {}

    /// The next statement. Its text is valid until the next call.
    std::optional<Statement> next();
    std::uint32_t lines_read() const { return lines_read_; }

private:
    std::string_view take_line();

    std::string_view text_;
    std::uint32_t lines_read_;
    std::string joined_;
    std::string lowered_;
};

/// The first offset after `at` where a statement is sure to start, or the end of the text.
std::size_t statement_boundary(std::string_view text, std::size_t at);

inline bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}
inline bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}
inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
/// Removes the first word from `text`, and returns it. Empty at the end.
std::string_view take_word(std::string_view& text);
/// The text quoted and truncated, for a message.
std::string excerpt(std::string_view text);

/// The name in the rest of a line, without quotes or a ` # comment`. `Material #25` stays whole.
std::string_view name_in(std::string_view rest);
/// Strips a possible ` #comment` from a name. Used as a second try if the whole name matches nothing.
std::string_view before_tight_comment(std::string_view name);

/// The file name in the rest of a line. A `#` starts a comment only after the extension.
std::string_view file_name_in(std::string_view rest);

/// Strips the comment from a list of numbers or indices.
std::string_view before_comment(std::string_view words);
/// The number of words, or unset if any is not a C-style number.
std::optional<int> count_numbers(std::string_view words);
/// Whether a word is NaN or infinity, in any C library's spelling.
bool spells_no_number(std::string_view word);
/// Rewrites numbers in C style. Returns an error cause if the words are not a list of numbers.
std::optional<std::string> respell_numbers(std::string& words);

}  // namespace diorama::obj
