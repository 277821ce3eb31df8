// The console's spelling of words and numbers, both ways. No locale has a say in it.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/result.h"
#include "techniques/geometry/shapes.h"

namespace diorama {

/// No number in a command or a scene may be larger. Floats hold 6 cm steps out there.
inline constexpr double largest_number = 1e6;

/// `key=text`, or a bare word with no key.
struct Word {
    std::string key;
    std::string text;
};

/// Splits at spaces, up to a `#`. Double quotes hold spaces, `#` and `=`; inside them `""` is one quote.
Result<std::vector<Word>> split_words(std::string_view line);

/// Exactly `count` finite numbers between commas.
Result<glm::dvec3> parse_numbers(std::string_view text, int count);
/// By way of double, so that an angle is rounded only once.
inline float to_radians(double degrees) {
    return static_cast<float>(glm::radians(degrees));
}
inline vec3 to_radians(vec3 degrees) {
    return glm::radians(dvec3(degrees));
}
/// on, off, 1, 0, true or false.
Result<bool> parse_switch(std::string_view text);
/// m, cm, mm, in, ft, or a number of metres.
Result<double> parse_unit(std::string_view text);

/// Any text as one word.
std::string as_word(std::string_view text);
/// `x,y,z`, which reads back exactly.
std::string as_word(vec3 value);
/// `from=x,y,z dir=x,y,z`.
std::string as_words(const Ray& ray);

/// "; did you mean 'NAME'?" for the nearest of `known`, or nothing where none is near.
std::string suggestion(std::string_view typed, std::span<const std::string_view> known);

}  // namespace diorama
