// Converts gamepad or mouse input to a movement vector: X is camera right, Y is forward, length at most 1.
//
//     const vec2 stick = without_dead_zone(gamepad_stick, 0.2F);
//     const vec3 move = yaw_pitch_roll(camera_yaw) * vec3(stick.x, 0, -stick.y);
#pragma once

#include "techniques/geometry/camera.h"

namespace diorama {

/// Applies a radial dead zone, and rescales the rest of the stick's travel to run from 0 to 1.
vec2 without_dead_zone(vec2 stick, float dead_zone);

/// Steers toward the point under the mouse pointer, at the height of the feet. Returns zero within
/// `dead_zone` pixels of the feet. `pointer` is in pixels from the top left, and `size` is the picture's
/// size.
vec2 stick_toward_pointer(const Camera& camera, vec3 feet, vec2 pointer, vec2 size, float dead_zone);

}  // namespace diorama
