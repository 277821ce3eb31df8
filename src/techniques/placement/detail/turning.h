// Rotates an item in steps about the room frame's axes.
//
// Steps accumulate in double precision, so that a full circle gives back exactly the original floats.
//
//     dquat rotation = yaw_turn(0);
//     rotation = turned(rotation, Turn::left, 45);  // anticlockwise about +Y, in degrees
#pragma once

#include "techniques/geometry/pose.h"

namespace diorama {

using glm::dquat;

enum class Turn { left, right, up, down, reset };

/// `rotation` takes the item's axes to the room frame's. `left` is anticlockwise seen from above, `up`
/// lifts the end that points along -Z, and `reset` lines the item up with the frame.
dquat turned(dquat rotation, Turn turn, double step_degrees);

/// The turn about +Y by an angle in radians.
dquat yaw_turn(double yaw);

/// The unique form of a rotation: normalised, tiny components zeroed, and the first non-zero one positive.
dquat canonical(dquat rotation);

}  // namespace diorama
