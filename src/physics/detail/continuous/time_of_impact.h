// The time of impact of two moving, rotating shapes, by conservative advancement (Mirtich, 1996).
//
// Both motions are in one frame, in metres, and have the same duration. Fractions refer to that duration.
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
    vec3 turn{0};    ///< Rotation vector in world space: the axis times the angle in radians.
    float stop = 1;  ///< The fraction of the motion at which the body stops.

    Pose at(float fraction) const;
};

/// Transforms a motion through a gate, and adds the gate's own motion over `seconds`.
inline Motion mapped(const SpaceMap& map, const Motion& motion, float seconds) {
    return {map * motion.start,
            map.vector(motion.displacement) + map.velocity(motion.start.position, vec3(0)) * seconds,
            map.direction(motion.turn) + map.spin * seconds, motion.stop};
}

struct MovingConvex {
    Convex shape;  ///< In the body's frame.
    Motion motion;
};

/// Whether two touching shapes really collide there. Either may be an image beyond a portal.
using ImpactFilter = std::function<bool(const Convex& shape, const Convex& other)>;

/// The fraction at which the shapes touch closely enough for `add_contacts`. Shapes that touch at the start
/// already have contacts, so they are stopped only if they would still penetrate deeply.
std::optional<float> time_of_impact(const MovingConvex& first, const MovingConvex& second,
                                    const ImpactFilter& filter = {});
/// Returns nothing if the shape overlaps the triangle at the start.
std::optional<float> time_of_impact(const MovingConvex& moving, const Triangle& triangle);

}  // namespace diorama
