// Bytes to UTF-8, by uchardet and iconv, and the comparison of names, by utf8proc.
#pragma once

#include <string>
#include <string_view>

namespace diorama {

/// What is no character becomes U+FFFD.
void append_utf8(std::string& text, char32_t code);

/// UTF-8, UTF-16 and UTF-32 are read as such, and a BOM is dropped. Other lines are read in `code_page`; if
/// that is empty, uchardet's guess is put there first. Files that name each other share one, so that the same
/// bytes are the same name in all of them, even where the guess is wrong.
std::string to_utf8(std::string bytes, std::string* code_page = nullptr);

/// Turns the no-break and other typographic spaces of UTF-8 text, the BOMs of files that were joined and the
/// minus sign into ASCII.
void make_marks_plain(std::string& text);

/// The same for names that differ only in letter case, in accents, in how marks are composed, or in writing
/// a space as `_` or a character as `%20`.
std::string loose_key(std::string_view name);

}  // namespace diorama
