// Lets a character carry a rigid body in front of it, even through portals.
//
// The body stays dynamic, and is only given the velocity that would take it to the hands. It therefore
// collides, crosses gates and has clones like any other body, and cannot be forced into a wall.
//
// Units are metres and seconds. A `Pull` is in world space, on the body's side of any gate. Its `spin` is
// angular velocity, in radians per second.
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
    float stiffness = 14;    ///< The body's speed for each metre that it is away from the hands.
    float max_speed = 9;     ///< In m/s, relative to the holder.
    float patience = 0.25F;  ///< A body that is stuck for this many seconds is dropped.
};

/// The map of the shortest straight path from `from` to `to`, either direct or through one gate. Returns
/// nothing if there is no such path.
std::optional<SpaceMap> way_to(std::span<const Gate> gates, vec3 from, vec3 to);

/// If the holder is about to enter a gate, the offset for its hands that keeps the carried body clear of the
/// rim. Otherwise zero.
vec3 tuck_in(std::span<const Gate> gates, vec3 center, vec3 velocity, const Obb& hands);

/// The smallest move parallel to the opening that lines a box up with it, clear of the rim.
vec3 line_up(const Opening& opening, const Obb& box);
/// Whether a box of this size can pass the opening if it is turned the right way.
bool can_pass(const Opening& opening, vec3 half_size);

struct Pull {
    vec3 velocity{0};
    vec3 spin{0};
};
/// The velocity and spin that move `body` toward `target`.
Pull pull_toward(const Pose& body, const Pose& target, const CarrySettings& settings);

/// Whether the body is stuck: far from the hands and barely approaching them. Pass its velocity after the
/// last physics step.
bool is_caught(vec3 to_target, vec3 velocity);

}  // namespace diorama
