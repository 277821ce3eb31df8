#include "techniques/drawing/hole_cone.h"

#include <algorithm>
#include <cmath>

namespace diorama {

bool is_in_hole(const Hole& hole, vec3 eye, vec3 point, vec3 normal) {
    const float length = std::max(glm::distance(eye, hole.center), 1e-3F);
    const Pose frame{eye, looking_along(hole.center - eye + vec3(0, 0, 1e-6F))};
    const vec3 local = frame.local_point(point);
    const float fraction = -local.z / length;
    if (fraction <= 0 || fraction >= 1) return false;
    if (const auto& body = hole.body) {
        const float nearest = std::min(glm::dot(body->a - point, normal), glm::dot(body->b - point, normal));
        if (nearest - body->radius > -0.1F) return false;
    }
    const float height = glm::mix(hole.half_width, hole.radius, fraction);
    return glm::length(vec2(local) / vec2(hole.half_width > 0 ? hole.half_width : height, height)) <
           1 - hole.softness / 2;
}

HoleCone HoleCone::of(const Hole& hole, std::span<const FadingWall> fourth_walls, const Camera& own,
                      const View& view) {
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

    const SpaceMap map = SpaceMap(view.camera.pose, view.scale) * SpaceMap(inverse(own.pose));
    const float base_radius = parallel ? hole.radius : std::min(hole.half_width, hole.radius);
    HoleCone cone{.apex = map.point(hole.center - axis * length),
                  .axis = map.direction(axis),
                  .length = length * map.scale,
                  .base_radius = base_radius * map.scale,
                  .slope = (hole.radius - base_radius) / length,
                  .softness = std::clamp(hole.softness, 1e-3F, 1.0F),
                  .near_side = map * Plane::through(hole.center, back),
                  .floor = map * Plane{world_up, -hole.floor_y - floor_clearance},
                  .gate = gate,
                  .side = map.direction(glm::normalize(
                      own.pose.right() - axis * glm::dot(own.pose.right(), axis) + own.pose.up() * 1e-6F)),
                  .half_width = std::min(hole.half_width, hole.radius) * map.scale,
                  .body = map * hole.body.value_or(Capsule::sphere(hole.center, 1e6F)),
                  .scale = view.scale};
    for (FadingWall each : fourth_walls.first(std::min(fourth_walls.size(), most_fourth_walls))) {
        each.wall = map * each.wall;
        cone.walls.push_back(each);
    }
    return cone;
}

bool HoleCone::walls_may_cut(const Obb& box) const {
    if (floor.distance(box.pose.position) + box.extent_along(floor.normal) <= 0) return false;
    return std::ranges::any_of(walls, [&](const FadingWall& each) {
        const Aabb local = (inverse(each.wall.pose) * box).bounds();
        return local.min.z < 0 && local.max.z > each.wall.pose.local_point(apex).z;
    });
}

bool HoleCone::may_cut(const Obb& box) const {
    const auto behind = [&](const Plane& plane) {
        return plane.distance(box.pose.position) + box.extent_along(plane.normal) <= 0;
    };
    if (behind(near_side) || behind(floor) || behind(gate)) return false;
    // The four sides of a pyramid around the cone.
    const quat frame = looking_along(axis);
    for (const vec3 way : {vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 1, 0), vec3(0, -1, 0)}) {
        const vec3 outward = frame * way;
        if (behind(Plane::through(apex + outward * base_radius, glm::normalize(axis * slope - outward))))
            return false;
    }
    return true;
}

}  // namespace diorama
