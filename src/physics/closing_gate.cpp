#include "physics/closing_gate.h"

#include <algorithm>

#include "physics/detail/contacts/convex_geometry.h"
#include "techniques/geometry/separation.h"
#include "techniques/portal/cut.h"

namespace diorama {
namespace {

QueryOptions walls_as_they_are(const Body& body) {
    const auto collides = [&body](const Collider& other) {
        return !body.collides || body.collides(other.id);
    };
    return {.fixed_only = true, .through_gates = false, .accept = collides};
}

float deepest_overlap(const Space& space, const Colliders& colliders, const Body& body,
                      const SpaceMap& frame) {
    Surroundings nearby;
    space.find_triangles(colliders, {frame * body.local_box}, walls_as_they_are(body), nearby);
    float depth = 0;
    for (const Convex& piece : body.pieces) {
        const Convex placed = piece.in(frame * piece.box);
        for (const Triangle& triangle : nearby.triangles)
            depth = std::max(depth, -separation(placed, triangle).gap);
    }
    return depth;
}

/// Out of the opening and `aside` along it, as far as its centre can go. `map` takes it to that opening.
SpaceMap move_out(const Space& space, const Colliders& colliders, const Body& body, const SpaceMap& map,
                  const Opening& opening, vec2 aside) {
    const Plane plane = opening.plane();
    const Obb box = map * body.box();
    const float depth =
        box.extent_along(plane.normal) - plane.distance(box.pose.position) + opening_thickness;
    const vec3 center = map.point(body.frame.position);
    const vec3 goal = center + plane.normal * depth + opening.pose.direction({aside, 0});
    // Its centre may be in the very plane of the wall, or behind it and wide of the opening.
    constexpr float clear = 0.005F;
    const vec3 local = opening.pose.local_point(center);
    const vec2 inside = glm::clamp(vec2(local), clear - opening.half_size, opening.half_size - clear);
    const vec3 start = local.z >= clear ? center : opening.pose.point({inside, clear});
    const Trace way =
        space.shape_cast(colliders, Capsule::sphere(start, 0.001F), goal - start, walls_as_they_are(body));
    return SpaceMap(Pose{way.end() - center}) * map;
}

/// Nearest first.
std::vector<vec2> steps_aside() {
    constexpr int reach = 6;
    constexpr float spacing = 0.2F;
    std::vector<vec2> steps;
    for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) steps.push_back(vec2(x, y) * spacing);
    }
    std::ranges::stable_sort(steps, {}, [](vec2 step) { return glm::dot(step, step); });
    return steps;
}

}  // namespace

SpaceMap way_out_of(const Space& space, const Colliders& colliders, const Body& body, const Gate& gate) {
    constexpr float resting_depth = 0.005F;
    const bool crossed = gate.entry.plane().distance(body.frame.position) < -opening_thickness;
    SpaceMap best;
    float least = std::numeric_limits<float>::max();
    for (const vec2 aside : steps_aside()) {
        for (const bool beyond_gate : {crossed, !crossed}) {
            const SpaceMap move = move_out(space, colliders, body, beyond_gate ? gate.map : SpaceMap(),
                                           beyond_gate ? gate.exit : gate.entry, aside);
            const float depth = deepest_overlap(space, colliders, body, move * SpaceMap(body.frame));
            if (depth < resting_depth) return move;
            if (depth < least) best = move;
            least = std::min(least, depth);
        }
    }
    return best;
}

}  // namespace diorama
