// Java's `.properties` text, in which Sweet Home 3D lists its furniture.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace diorama {

struct JavaProperty {
    std::string value;
    int line = 0;
};

/// `text` must come from `normalize_text`. Continued lines are joined, and escapes become UTF-8. If a key
/// repeats, the last value wins.
std::map<std::string, JavaProperty> parse_java_properties(std::string_view text);

}  // namespace diorama
