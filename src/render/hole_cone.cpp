#include "render/hole_cone.h"

#include <algorithm>
#include <cmath>

namespace diorama {

HoleCone HoleCone::of(const Hole& hole, const Camera& own, const ViewSetup& view) {
    const bool parallel = own.lens.orthographic();
    const vec3 offset = hole.center - own.pose.position;
    const float length =
        std::max(parallel ? glm::dot(offset, own.pose.forward()) : glm::length(offset), 1e-3F);
    const vec3 axis = parallel || length <= 1e-3F ? own.pose.forward() : offset / length;
    // An upright plane parts the wall before a standing figure from the wall behind it, at every height.
    // Only seen from above does it lean over.
    const vec3 back = -glm::normalize(axis * vec3(1, glm::smoothstep(0.7F, 0.95F, std::abs(axis.y)), 1));
    constexpr float floor_clearance = 0.005F;
    constexpr float gate_clearance = 0.03F;
    const Plane gate = hole.gate && view.depth == 0
                           ? Plane{hole.gate->normal, hole.gate->offset - gate_clearance}
                           : Plane{vec3(0), 1};

    const Pose map = view.camera.pose * inverse(own.pose);
    return {.apex = map.point(hole.center - axis * length),
            .axis = map.direction(axis),
            .length = length,
            .base_radius = parallel ? hole.radius : 0,
            .slope = parallel ? 0 : hole.radius / length,
            .softness = std::clamp(hole.softness, 1e-3F, 1.0F),
            .near_side = map * Plane::through(hole.center, back),
            .floor = map * Plane{world_up, -hole.floor_y - floor_clearance},
            .gate = gate};
}

bool HoleCone::may_cut(const Obb& box) const {
    const auto behind = [&](const Plane& plane) {
        return plane.distance(box.pose.position) + box.extent_along(plane.normal) <= 0;
    };
    if (behind(near_side) || behind(floor) || behind(gate)) return false;
    // The four sides of a pyramid around the cone.
    const quat frame = looking_along(axis);
    for (const vec3 side : {vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 1, 0), vec3(0, -1, 0)}) {
        const vec3 outward = frame * side;
        if (behind(Plane::through(apex + outward * base_radius, glm::normalize(axis * slope - outward))))
            return false;
    }
    return true;
}

ScreenRect HoleCone::rect_in(const ViewSetup& view) const {
    const float radius = base_radius + slope * length;
    return view.rect_around({{apex + axis * length, looking_along(axis)}, {radius, radius, 0}});
}

}  // namespace diorama
