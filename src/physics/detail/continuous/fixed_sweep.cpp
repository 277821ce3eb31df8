#include "physics/detail/continuous/fixed_sweep.h"

#include <algorithm>

namespace diorama {
namespace {

// A body that touches something is swept smaller by this and its depth, so that the seams of what it slides
// on do not stop it. One in flight is stopped where it touches, so that its bounce does not depend on the
// substeps.
constexpr float sink_allowed = 0.005F;

/// Stops the motion where a piece meets something fixed, so that the next step finds a contact.
/// Without this a board would jump over the rim of an opening that its centre can pass.
void sweep_pieces(const Space& space, const FixedWorld& world, float dt, RigidBody& rigid,
                  Surroundings& nearby) {
    const Clearance& clearance = rigid.clearance;
    Motion& motion = rigid.motion;
    const float swing = rigid.swing_radius() * std::min(glm::length(motion.turn), 2.0F);
    float thinnest = std::numeric_limits<float>::max();
    for (const PlacedPiece& piece : rigid.pieces()) thinnest = std::min(thinnest, piece.local.inner_radius());
    const float travel = glm::length(motion.displacement) + swing;
    const float harmless = clearance.touching ? std::max(sink_allowed, thinnest / 2)
                                              : std::max(touching_gap, clearance.free_reach);
    if (travel <= harmless) return;

    space.find_triangles(world, {rigid.box(), travel}, fixed_things_for(rigid, clearance.in_opening), nearby);
    // A platform that draws away is met where the substep leaves it, so that the next one finds a contact.
    for (std::size_t i = 0; i < nearby.triangles.size(); ++i) {
        const SpaceMap& there = nearby.frames[nearby.frame_of[i]];
        if (!world.is_moving(nearby.objects[i]) && !there.moves()) continue;
        const auto step_at = [&](vec3 point) {
            const vec3 real = there.point(point);
            return there.local_velocity(real, world.velocity_at(nearby.objects[i], real)) * dt;
        };
        Triangle& triangle = nearby.triangles[i];
        const vec3 toward = closest_point(triangle, motion.start.position);
        if (glm::dot(step_at(toward), toward - motion.start.position) <= 0) continue;
        for (vec3* corner : {&triangle.a, &triangle.b, &triangle.c}) *corner += step_at(*corner);
    }
    const float shrink = clearance.touching ? sink_allowed + clearance.depth : 0;
    for (const PlacedPiece& placed : rigid.pieces()) {
        const Convex& piece = placed.local;
        const vec3 core = glm::max(piece.box.half_size - shrink, 0.0F);
        MovingConvex moving{piece.in({piece.box.pose, core}), motion};
        Aabb swept = (motion.start * moving.shape.box).bounds().grown(swing);
        swept.add({swept.min + motion.displacement, swept.max + motion.displacement});
        for (const Triangle& triangle : nearby.triangles) {
            if (swept.overlaps(triangle.bounds()))
                moving.motion.stop = time_of_impact(moving, triangle).value_or(moving.motion.stop);
        }
        motion.stop = moving.motion.stop;
    }
}

}  // namespace

std::optional<Trace> sweep_against_fixed(const Space& space, const FixedWorld& world, float dt,
                                         RigidBody& rigid, Surroundings& nearby) {
    Motion& motion = rigid.motion;
    if (!rigid.pieces().empty()) sweep_pieces(space, world, dt, rigid, nearby);
    const vec3 start = motion.start.position;
    const vec3 step = motion.displacement * motion.stop;
    // No contact stops a centre that lies between the pieces, so that one could creep through at any speed.
    const bool is_bare = rigid.core_radius() <= 0.001F && step != vec3(0);
    const bool fast = is_bare || glm::length(step) > rigid.core_radius() / 2;
    const bool pressed = rigid.clearance.depth > rigid.core_radius() / 2;
    if (!fast && !pressed &&
        !(rigid.passes_gates && first_crossing(space.gates(), start, start + step, rigid.pass)))
        return std::nullopt;

    const auto is_wall = [&](const Collider& other) {
        return !rigid.pieces().empty() && !world.is_moving(other.id) &&
               (!rigid.has_filter || rigid.body->collides(other.id));
    };
    Trace path = space.shape_cast(
        world, Capsule::sphere(start, fast ? rigid.core_radius() : 0.001F), step,
        {.fixed_only = true, .through_gates = rigid.passes_gates, .accept = is_wall, .pass = rigid.pass});
    if (path.hit || path.gates() == max_gates_per_move)
        motion.stop = path.distance / glm::length(motion.displacement);
    return path;
}

}  // namespace diorama
