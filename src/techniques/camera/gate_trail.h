// The gates that lie between a camera and what it follows.
//
// The camera is moved as a body would be: it changes side only by passing through an opening, and goes
// round the rim to get there.
//
// Lengths are metres. The target's frame is the world as the target would find it with no gates.
//
//     follow_across(trail, gates, pivot_before, passage, seconds);
//     move_eye(trail, gates, {.goal = goal, .reach = speed * seconds, .margin = 0.1F});
//     const vec3 really_at = trail.map().point(trail.eye);
#pragma once

#include "techniques/geometry/detail/small_vector.h"
#include "techniques/portal/gate.h"

namespace diorama {

struct GateTrail {
    vec3 eye{0};  ///< In the target's frame, as if there were no gates.
    /// Those that lead from the target to the eye, in order. Gates that face each other can be in it many
    /// times.
    SmallVector<Gate, 2> gates;

    int laps() const { return static_cast<int>(gates.size()); }
    /// From the target's frame to the eye's.
    SpaceMap map() const;
};

/// An eye that is put at the end of a straight line from the target.
GateTrail straight_trail(std::span<const Gate> gates, vec3 target, vec3 eye);

/// The target has gone from `before` through the gates of `passage`, if any. The eye stays where it is,
/// unless one of its gates has gone or it is behind the wall that the target went into. A gate that moves
/// takes along an eye that is near it or beyond it, for `seconds`.
void follow_across(GateTrail& trail, std::span<const Gate> gates, vec3 before, const SpaceMap& passage,
                   float seconds);

struct EyeMove {
    vec3 goal{0};      ///< In the target's frame.
    float reach = 0;   ///< It goes no further than this.
    float margin = 0;  ///< From a rim.
    /// The gate that it may go into from the target's side. It slides along the front of the others.
    const Gate* admitted = nullptr;
};

/// Where the eye heads next on its way to the goal, in the eye's own frame.
vec3 next_waypoint(const GateTrail& trail, std::span<const Gate> gates, const EyeMove& move);
void move_eye(GateTrail& trail, std::span<const Gate> gates, const EyeMove& move);

}  // namespace diorama
