#include "techniques/camera/zones.h"

#include <algorithm>

namespace diorama {

vec3 Rail::nearest_to(vec3 point) const {
    const vec3 along = to - from;
    return from + along * std::clamp(glm::dot(point - from, along) / std::max(glm::dot(along, along), 1e-12F),
                                     0.0F, 1.0F);
}

bool Zone::holds(const CameraTarget& target) const {
    const Pose pose = box().pose;
    Aabb body;
    for (const vec3 point : {target.feet, target.center()}) body.add(pose.local_point(point));
    return Aabb::around(vec3(0), size * 0.5F).overlaps(body.grown(0.001F));
}

bool Zone::outranks(const Zone& other) const {
    const auto rank = [](const Zone& zone) {
        return std::pair(zone.priority, -zone.size.x * zone.size.y * zone.size.z);
    };
    return rank(*this) > rank(other);
}

}  // namespace diorama
