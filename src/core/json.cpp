#include "core/json.h"

#include <array>

#include <fast_float/fast_float.h>
#include <fmt/compile.h>

namespace diorama {

Json json_of(float value) {
    std::array<char, 32> text{};
    const char* end = fmt::format_to(text.data(), FMT_COMPILE("{}"), value);
    double shortest = 0;
    fast_float::from_chars(text.data(), end, shortest);
    // Rounding twice, to double and then to float, misses in the rarest of cases.
    return (static_cast<float>(shortest) == value ? shortest : value) + 0.0;
}

Json json_of(vec3 value) {
    return {json_of(value.x), json_of(value.y), json_of(value.z)};
}

Json json_of(quat value) {
    return {json_of(value.x), json_of(value.y), json_of(value.z), json_of(value.w)};
}

Json json_of(const Aabb& bounds) {
    return {{"min", json_of(bounds.min)}, {"max", json_of(bounds.max)}};
}

Json json_degrees(float radians) {
    const double exact = glm::degrees(static_cast<double>(radians));
    const Json shortest = json_of(static_cast<float>(exact));
    return to_radians(shortest.get<double>()) == radians ? shortest : Json(exact);
}

Json json_degrees(vec3 radians) {
    return {json_degrees(radians.x), json_degrees(radians.y), json_degrees(radians.z)};
}

Json text_or_null(std::string_view text) {
    return text.empty() ? Json() : Json(text);
}

Reply reply_of(const Status& status) {
    return status ? Reply(Json()) : status.error();
}

std::string to_line(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace diorama
