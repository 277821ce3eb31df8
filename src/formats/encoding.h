// Converts text to UTF-8 (with uchardet and iconv), and normalises names for comparison (with utf8proc).
#pragma once

#include <string>
#include <string_view>

namespace diorama {

/// Appends a code point. An invalid one becomes U+FFFD.
void append_utf8(std::string& text, char32_t code);

/// Converts bytes to UTF-8. UTF-8, UTF-16 and UTF-32 are recognised, and a BOM is dropped. Other lines are
/// decoded with `code_page`, which is first set to uchardet's guess if it is empty. Files that refer to each
/// other should share one `code_page`, so that their names match even if the guess is wrong.
std::string to_utf8(std::string bytes, std::string* code_page = nullptr);

/// Replaces typographic spaces (such as no-break), stray BOMs from concatenated files and the Unicode minus
/// sign with ASCII. `text` is UTF-8.
void make_marks_plain(std::string& text);

/// A key for fuzzy matching of names. It ignores letter case, accents and Unicode composition, and treats `_`
/// as a space and escapes such as `%20` as their characters.
std::string loose_key(std::string_view name);

}  // namespace diorama
