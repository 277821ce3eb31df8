// Questions about JSON text that are answered without building its values, so that no text can exhaust the
// stack, and each takes time in proportion to its length.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace diorama {

struct JsonFault {
    std::size_t line = 1;
    std::string cause;
};

/// Bad syntax, a key that stands twice, or more nesting or keys than the limits allow.
std::optional<JsonFault> find_json_fault(const std::string& text);

/// The line of a place such as `objects[2].size`; 1 where there is no such place.
std::size_t line_of_json_place(const std::string& text, std::string_view place);

/// The `version` of the first document in the text, if its `format` is this one. What follows may be
/// anything.
std::optional<double> declared_version(const std::string& text, std::string_view format);

}  // namespace diorama
