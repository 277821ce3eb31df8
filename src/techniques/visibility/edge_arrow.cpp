#include "techniques/visibility/edge_arrow.h"

#include <algorithm>

namespace diorama {

std::optional<EdgeArrow> edge_arrow(const Camera& camera, vec3 target, float inset) {
    const vec3 seen = camera.pose.local_point(target);
    const bool behind = seen.z >= 0;
    const vec2 aside(seen);
    if (!behind && glm::all(glm::lessThanEqual(glm::abs(aside), camera.lens.half_size_at(-seen.z))))
        return std::nullopt;

    const bool straight_behind = glm::length(aside) <= 1e-5F * std::max(std::abs(seen.z), 1.0F);
    const vec2 direction = straight_behind ? vec2(0, -1) : glm::normalize(aside);
    const vec2 shape(camera.lens.aspect, 1);
    const vec2 fraction = glm::abs(direction) / glm::max(shape - inset, 1e-3F);
    return EdgeArrow{direction / std::max(fraction.x, fraction.y) / shape, direction, behind};
}

}  // namespace diorama
