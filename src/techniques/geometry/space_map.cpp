#include "techniques/geometry/space_map.h"

namespace diorama {

SpaceMap SpaceMap::moving(const Pose& pose, vec3 velocity, vec3 spin) {
    SpaceMap map(pose);
    map.drift = velocity - glm::cross(spin, pose.position);
    map.spin = spin;
    return map;
}

SpaceMap operator*(const SpaceMap& outer, const SpaceMap& inner) {
    SpaceMap map(outer * inner.pose(), combined_scale(outer.scale, inner.scale));
    if (!outer.moves() && !inner.moves()) return map;
    const vec3 turned = outer.direction(inner.spin);
    map.drift = outer.drift + outer.vector(inner.drift) - glm::cross(turned, outer.position);
    map.spin = outer.spin + turned;
    return map;
}

SpaceMap inverse(const SpaceMap& map) {
    SpaceMap back({map.local_point(vec3(0)), glm::conjugate(map.rotation)}, 1 / map.scale);
    if (!map.moves()) return back;
    back.drift = map.local_velocity(map.position, vec3(0));
    back.spin = map.local_angular_velocity(vec3(0));
    return back;
}

SpaceMap advanced(SpaceMap map, float seconds) {
    if (!map.moves()) return map;
    // A screw motion, to the second order.
    const vec3 velocity = map.velocity(vec3(0), vec3(0));
    map.position += (velocity + glm::cross(map.spin, velocity) * (seconds / 2)) * seconds;
    map.rotation = glm::normalize(quat(1, map.spin * (seconds / 2)) * map.rotation);
    return map;
}

}  // namespace diorama
