#include "techniques/placement/rules.h"

#include <algorithm>

namespace diorama {

vec3 away_from(Side side) {
    vec3 direction(0);
    direction[axis_of(side)] = index_of(side) % 2 == 0 ? 1 : -1;
    return direction;
}

Side side_against(vec3 normal) {
    // More than rounding, so that a surface at exactly 45 degrees gives one answer all over.
    constexpr float tie = 1e-3F;
    const vec3 size = glm::abs(normal);
    if (size.y + tie >= std::max(size.x, size.z)) return normal.y > 0 ? Side::bottom : Side::top;
    if (size.z + tie >= size.x) return normal.z > 0 ? Side::front : Side::back;
    return normal.x > 0 ? Side::left : Side::right;
}

vec3 snap_point(const Aabb& bounds, Side side) {
    return bounds.center() - away_from(side) * bounds.size() * 0.5F;
}

}  // namespace diorama
