// Holding a body in front of a character, through gates.
//
// The body stays an ordinary rigid body, and is only given the velocity that would take it to the hands.
// So it collides, crosses gates and has clones like any other, and cannot be forced into a wall.
//
// Metres and seconds. A pull is in the world, on the body's side of any gate; its spin is in radians a
// second.
//
//     if (const auto map = way_to(gates, chest, body.position)) {  // from the holder's frame to the body's
//         const Pull pull = pull_toward(body, *map * hands, settings);
//         set_velocity(pull.velocity, pull.spin);
//     }
#pragma once

#include "techniques/portal/gate.h"

namespace diorama {

struct CarrySettings {
    float distance = 0.55F;  ///< From the holder's axis to the near side of the body, in metres.
    float stiffness = 14;    ///< The fraction of the way that it closes in a second.
    float max_speed = 9;     ///< Relative to the holder.
    float patience = 0.25F;  ///< A body that is stuck for this many seconds is dropped.
};

/// The map of the shortest straight way from one point to another, direct or through one gate.
std::optional<SpaceMap> way_to(std::span<const Gate> gates, vec3 from, vec3 to);

/// For a holder that is about to enter a gate: the move of its hands that takes what they hold clear of the
/// rim. Zero for any other.
vec3 tuck_in(std::span<const Gate> gates, vec3 center, vec3 velocity, const Obb& hands);

/// The least move, along the opening's plane, that puts a box in line with the opening and clear of its rim.
vec3 line_up(const Opening& opening, const Obb& box);
/// Whether a box of this size can pass the opening if it is turned the right way.
bool can_pass(const Opening& opening, vec3 half_size);

struct Pull {
    vec3 velocity{0};
    vec3 spin{0};
};
Pull pull_toward(const Pose& body, const Pose& target, const CarrySettings& settings);

/// Whether the body is stuck: far from the hands and hardly closing. `velocity` is that after the last step.
bool is_caught(vec3 to_target, vec3 velocity);

}  // namespace diorama
