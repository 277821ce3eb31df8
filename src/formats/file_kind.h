// Identifies a file's format from its first bytes, so that an error can say what the file really is.
#pragma once

#include <optional>
#include <string_view>

namespace diorama {

/// For example "a PNG image". Unset for plain text and for unknown formats.
std::optional<std::string_view> known_file_kind(std::string_view first_bytes);

}  // namespace diorama
