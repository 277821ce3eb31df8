// Torque-free rotation of a rigid body, conserving angular momentum and energy.
//
// `rotation` maps the body's principal axes to world space, and `inertia` is about those axes. `spin` is the
// world-space angular velocity, in radians per second.
//
//     std::tie(rotation, spin) = rotate_freely(rotation, spin, inertia, seconds);
#pragma once

#include <utility>

#include "techniques/geometry/pose.h"

namespace diorama {

/// Returns the rotation and the spin after `seconds`.
std::pair<quat, vec3> rotate_freely(quat rotation, vec3 spin, vec3 inertia, float seconds);

/// Applies a world-space rotation vector: `turn` is the axis times the angle in radians.
quat rotated(quat rotation, vec3 turn);

}  // namespace diorama
