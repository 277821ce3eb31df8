// The lines, words and numbers that OBJ and MTL files share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/result.h"

namespace diorama::obj {

/// The text of an OBJ or MTL file: UTF-8, with plain spaces and `\n` line ends. `code_page` is that of
/// `to_utf8`.
Result<std::string> read_statements(const std::filesystem::path& file, std::uintmax_t max_bytes,
                                    std::string& code_page);

struct Statement {
    std::string_view keyword;  ///< In lower case.
    std::string_view rest;     ///< Trimmed. It keeps its comment, since a name may hold a `#`.
    std::uint32_t line = 0;    ///< The first, where it is continued.
};

/// Skips blank lines and comments, and joins continued lines. The text has `\n` line ends.
class StatementReader {
public:
    explicit StatementReader(std::string_view text, std::uint32_t lines_before = 0)
        : text_(text), lines_read_(lines_before) {}

    /// Valid until the next call.
    std::optional<Statement> next();
    std::uint32_t lines_read() const { return lines_read_; }

private:
    std::string_view take_line();

    std::string_view text_;
    std::uint32_t lines_read_;
    std::string joined_;
    std::string lowered_;
};

/// The first place past `at` where a statement is sure to start, or the end.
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
/// In quotes and cut short, for a message.
std::string excerpt(std::string_view text);

/// A name that fills the rest of a line, less its quotes and a ` # comment`. `Material #25` stays whole.
std::string_view name_in(std::string_view rest);
/// A name less what may be a ` #comment`: for a second try, where the whole name matches nothing.
std::string_view before_tight_comment(std::string_view name);

/// The name of a file. A `#` starts a comment only after its extension.
std::string_view file_name_in(std::string_view rest);

/// A list of numbers or indices, less its comment.
std::string_view before_comment(std::string_view words);
/// How many words there are, if each is a number as C writes it.
std::optional<int> count_numbers(std::string_view words);
/// Whether a word is NaN or infinity, as one of the C libraries prints it.
bool spells_no_number(std::string_view word);
/// Respells numbers as C writes them. Returns the cause where the words are not a list of numbers.
std::optional<std::string> respell_numbers(std::string& words);

}  // namespace diorama::obj
