// When two moving, turning shapes first meet, by conservative advancement (Mirtich, 1996).
//
// Both motions are in one frame, in metres, and take the same time. A fraction is a part of that time.
//
//     const auto fraction = time_of_impact({ball, ball_motion}, {crate, crate_motion});
//     if (fraction) ball_motion.stop = crate_motion.stop = *fraction;
#pragma once

#include <functional>

#include "physics/detail/contacts/convex_geometry.h"
#include "techniques/geometry/space_map.h"

namespace diorama {

/// A body's move in one step, about its centre of mass.
struct Motion {
    Pose start;
    vec3 displacement{0};
    vec3 turn{0};    ///< About the world's axes, by as many radians as it is long.
    float stop = 1;  ///< The fraction at which it halts.

    Pose at(float fraction) const;
};

/// Beyond a gate, whose own motion is added over the `seconds` that this one takes.
inline Motion mapped(const SpaceMap& map, const Motion& motion, float seconds) {
    return {map * motion.start,
            map.vector(motion.displacement) + map.velocity(motion.start.position, vec3(0)) * seconds,
            map.direction(motion.turn) + map.spin * seconds, motion.stop};
}

struct MovingConvex {
    Convex shape;  ///< In the body's frame.
    Motion motion;
};

/// Says whether two shapes that touch really meet there. One of them may be an image beyond a portal.
using ImpactFilter = std::function<bool(const Convex& shape, const Convex& other)>;

/// The fraction at which they touch, so that `add_contacts` finds a contact. Shapes that touch from the start
/// have their contacts already, and are stopped only where they sink well into each other all the same.
std::optional<float> time_of_impact(const MovingConvex& first, const MovingConvex& second,
                                    const ImpactFilter& filter = {});
/// None if they overlap from the start.
std::optional<float> time_of_impact(const MovingConvex& moving, const Triangle& triangle);

}  // namespace diorama
