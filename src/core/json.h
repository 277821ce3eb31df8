// JSON helpers for replies and files. A header that only passes JSON along should include command.h instead,
// which needs just <nlohmann/json_fwd.hpp>.
#pragma once

#include <nlohmann/json.hpp>

#include "core/command.h"
#include "techniques/geometry/shapes.h"

namespace diorama {

/// The shortest decimal that reads back as the same float: 0.1, not 0.10000000149.
Json json_of(float value);
Json json_of(vec3 value);
/// As [x, y, z, w].
Json json_of(quat value);
Json json_of(const Aabb& bounds);
/// Radians as degrees, in the fewest digits that `to_radians` turns back into the same float.
Json json_degrees(float radians);
Json json_degrees(vec3 radians);
/// Null for empty text.
Json text_or_null(std::string_view text);

/// An empty answer on success, or else the error.
Reply reply_of(const Status& status);
/// Serialises to one line. Strings may hold any bytes.
std::string to_line(const Json& value);

}  // namespace diorama
