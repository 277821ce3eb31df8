// Tracks the gates (portals) that lie between a follow camera and its target.
//
// The camera moves like a physical body: it changes sides only by passing through an opening, and it goes
// around the rim to get there.
//
// Lengths are in metres. The target's frame is world space, continued straight on through any gates.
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
    /// The gates on the way from the target to the eye, in order. Gates that face each other can repeat.
    SmallVector<Gate, 2> gates;

    int laps() const { return static_cast<int>(gates.size()); }
    /// From the target's frame to the eye's.
    SpaceMap map() const;
};

/// The trail of an eye that is placed at the end of a straight line from the target.
GateTrail straight_trail(std::span<const Gate> gates, vec3 target, vec3 eye);

/// Updates the trail after the target has moved from `before` through the gates of `passage`, if any. The eye
/// stays in place, unless one of its gates has closed or it is behind the wall that the target entered. A
/// moving gate carries along, for `seconds`, an eye that is near it or beyond it.
void follow_across(GateTrail& trail, std::span<const Gate> gates, vec3 before, const SpaceMap& passage,
                   float seconds);

struct EyeMove {
    vec3 goal{0};      ///< In the target's frame.
    float reach = 0;   ///< The maximum distance to move.
    float margin = 0;  ///< The distance to keep from a gate's rim.
    /// The only gate that the eye may enter from the target's side. It slides along the front of the others.
    const Gate* admitted = nullptr;
};

/// Where the eye heads next on its way to the goal, in the eye's own frame.
vec3 next_waypoint(const GateTrail& trail, std::span<const Gate> gates, const EyeMove& move);
void move_eye(GateTrail& trail, std::span<const Gate> gates, const EyeMove& move);

}  // namespace diorama
