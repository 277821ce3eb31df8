// Turns the encodings that files and file names come in into UTF-8.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace diorama {

/// What is no character becomes U+FFFD.
void append_utf8(std::string& text, char32_t code);

/// A BOM is dropped, and UTF-16 and UTF-32 are recognised without one. Otherwise each line that is not
/// UTF-8 already is read in the Windows code page that suits it best: Chinese, Japanese, Cyrillic or Western.
std::string to_utf8(std::string bytes);

/// Turns the no-break and other typographic spaces of UTF-8 text, the BOMs of files that were joined and the
/// minus sign into ASCII.
void make_marks_plain(std::string& text);

/// The same for names that differ only in letter case, in Latin accents, in how marks are composed, or in
/// writing a space as `_` or a character as `%20`.
std::string loose_key(std::string_view name);

/// Its own key, then those of what `to_utf8` makes of the name when it was written in each common code page.
std::vector<std::string> loose_keys(std::string_view name);

}  // namespace diorama
