// From a player's devices to a stick position: X to the right of the camera, Y forward, at most 1 long.
//
//     const vec2 stick = without_dead_zone(gamepad_stick, 0.2F);
//     const vec3 move = yaw_pitch_roll(camera_yaw) * vec3(stick.x, 0, -stick.y);
#pragma once

#include "techniques/geometry/camera.h"

namespace diorama {

/// A gamepad's stick, with a round dead zone taken out and the rest of its travel stretched over 0 to 1.
vec2 without_dead_zone(vec2 stick, float dead_zone);

/// Toward the point that a pointer is over, at the level of the feet; none within `dead_zone` pixels of them.
/// `pointer` is in pixels from the top left of a picture of that `size`.
vec2 stick_toward_pointer(const Camera& camera, vec3 feet, vec2 pointer, vec2 size, float dead_zone);

}  // namespace diorama
