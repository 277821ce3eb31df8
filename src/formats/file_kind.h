// Names a file's format from its first bytes, so that a refusal can say what the file really is.
#pragma once

#include <optional>
#include <string_view>

namespace diorama {

/// Such as "a PNG image". Nothing for a format that is not known here, and for plain text.
std::optional<std::string_view> known_file_kind(std::string_view first_bytes);

}  // namespace diorama
