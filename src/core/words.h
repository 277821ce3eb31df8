// Parses and formats the console's words and numbers, independently of the locale.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/result.h"
#include "techniques/geometry/shapes.h"

namespace diorama {

/// The largest number allowed in a command or a scene. At this size, floats are 6 cm apart.
inline constexpr double largest_number = 1e6;

/// `key=text`, or a bare word with no key.
struct Word {
    std::string key;
    std::string text;
};

/// Splits at spaces, and stops at a `#` comment. Double quotes protect spaces, `#` and `=`. Inside quotes,
/// `""` is a literal quote.
Result<std::vector<Word>> split_words(std::string_view line);

/// Parses exactly `count` finite, comma-separated numbers.
Result<glm::dvec3> parse_numbers(std::string_view text, int count);
/// Converts in double precision, so that the angle is rounded only once.
inline float to_radians(double degrees) {
    return static_cast<float>(glm::radians(degrees));
}
inline vec3 to_radians(vec3 degrees) {
    return glm::radians(dvec3(degrees));
}
/// Accepts on, off, 1, 0, true or false.
Result<bool> parse_switch(std::string_view text);
/// Accepts m, cm, mm, in, ft or a number, and returns metres per unit.
Result<double> parse_unit(std::string_view text);

/// Quotes text, if necessary, so that it parses as one word.
std::string as_word(std::string_view text);
/// `x,y,z`, which reads back exactly.
std::string as_word(vec3 value);
/// `from=x,y,z dir=x,y,z`.
std::string as_words(const Ray& ray);

/// "; did you mean 'NAME'?" for the closest match in `known`, or an empty string if none is close.
std::string suggestion(std::string_view typed, std::span<const std::string_view> known);

}  // namespace diorama
