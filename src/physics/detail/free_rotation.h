// How a rigid body turns while no torque acts on it, with its angular momentum and energy kept.
//
// The rotation takes the body's principal axes to the world's, and `inertia` is about those axes. Spin is in
// radians a second about the world's axes.
//
//     std::tie(rotation, spin) = rotate_freely(rotation, spin, inertia, seconds);
#pragma once

#include <utility>

#include "techniques/geometry/pose.h"

namespace diorama {

/// The rotation and the spin after a time.
std::pair<quat, vec3> rotate_freely(quat rotation, vec3 spin, vec3 inertia, float seconds);

/// Turned further about the world's axes: along `turn`, by as many radians as that is long.
quat rotated(quat rotation, vec3 turn);

}  // namespace diorama
