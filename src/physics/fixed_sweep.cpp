#include "physics/fixed_sweep.h"

#include <algorithm>

namespace diorama {
namespace {

// A body that touches something is swept smaller by this and its depth, so that the seams of what it slides
// on do not stop it. One in flight is stopped where it touches, so that its bounce does not depend on the
// substeps.
constexpr float sink_allowed = 0.005F;

/// Stops the motion where a piece meets something fixed, so that the next step finds a contact.
/// Without this a board would jump over the rim of an opening that its centre can pass.
void sweep_pieces(const Space& space, const Colliders& colliders, const Body& body,
                  const Clearance& clearance, const QueryOptions& options, Motion& motion,
                  Surroundings& nearby) {
    float swing = 0;
    float thinnest = std::numeric_limits<float>::max();
    for (const Convex& piece : body.pieces) {
        swing = std::max(swing, piece.swing_radius() * std::min(glm::length(motion.turn), 2.0F));
        thinnest = std::min(thinnest, piece.inner_radius());
    }
    const float travel = glm::length(motion.displacement) + swing;
    const float harmless = clearance.touching ? std::max(sink_allowed, thinnest / 2)
                                              : std::max(touching_gap, clearance.free_reach);
    if (travel <= harmless) return;

    space.find_triangles(colliders, {motion.start * body.box_about_center(), travel}, options, nearby);
    const float shrink = clearance.touching ? sink_allowed + clearance.depth : 0;
    for (const Convex& piece : body.pieces) {
        const vec3 core = glm::max(piece.box.half_size - shrink, 0.0F);
        MovingConvex moving{{{piece.box.pose, core}, piece.round}, motion};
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

std::optional<Trace> sweep_against_fixed(const Space& space, const Colliders& colliders, const Body& body,
                                         const Clearance& clearance, Motion& motion, Surroundings& nearby) {
    // A platform stands still for the sweep, so one that takes the body along would be in its way.
    const bool rides =
        clearance.platform_step != vec3(0) &&
        glm::distance(motion.displacement, clearance.platform_step) < glm::length(motion.displacement);
    const auto is_in_the_way = [&body, rides](const Collider& other) {
        return !body.pieces.empty() && !(rides && other.moving);
    };
    const QueryOptions options{true, body.passes_gates, clearance.in_opening, is_in_the_way};
    sweep_pieces(space, colliders, body, clearance, options, motion, nearby);
    const vec3 start = motion.start.position;
    const vec3 step = motion.displacement * motion.stop;
    const bool fast = glm::length(step) > body.core_radius / 2;
    const bool pressed = clearance.depth > body.core_radius / 2;
    if (!fast && !pressed && !(body.passes_gates && first_crossing(space.gates(), start, start + step)))
        return std::nullopt;

    Trace path =
        space.shape_cast(colliders, Capsule::sphere(start, fast ? body.core_radius : 0.001F), step, options);
    if (path.hit || path.gates() == max_gates_per_move)
        motion.stop = path.distance / glm::length(motion.displacement);
    return path;
}

}  // namespace diorama
