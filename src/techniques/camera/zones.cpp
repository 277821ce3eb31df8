#include "techniques/camera/zones.h"

#include <algorithm>

namespace diorama {

vec3 Rail::nearest_to(vec3 point) const {
    const vec3 along = to - from;
    return from + along * std::clamp(glm::dot(point - from, along) / std::max(glm::dot(along, along), 1e-12F),
                                     0.0F, 1.0F);
}

const Zone* zone_around(std::span<const Zone> zones, const CameraTarget& target) {
    const auto rank = [](const Zone& zone) {
        return std::pair(zone.priority, -zone.size.x * zone.size.y * zone.size.z);
    };
    const Zone* best = nullptr;
    for (const Zone& zone : zones) {
        const Pose pose = zone.box().pose;
        Aabb body;
        for (const vec3 point : {target.feet, target.center}) body.add(pose.local_point(point));
        const bool holds = Aabb::around(vec3(0), zone.size * 0.5F).overlaps(body.grown(0.001F));
        if (holds && (!best || rank(zone) >= rank(*best))) best = &zone;
    }
    return best;
}

}  // namespace diorama
