// A viewer's camera that orbits a point, looks around, pans and flies. It needs no window: turn the
// mouse and keys into calls. It never rolls. Conventions are those of techniques/geometry/pose.h.
//
//     OrbitCamera view = framing(Obb::of(room_bounds), lens, yaw, glm::radians(-50.0F));
//     view.orbit(-drag.x * radians_per_pixel, -drag.y * radians_per_pixel);
//     view.zoom(0.9F);
//     const Camera camera{view.pose(), lens};
#pragma once

#include "techniques/geometry/camera.h"

namespace diorama {

struct OrbitCamera {
    vec3 eye{0};
    float yaw = 0;       ///< Positive to the left.
    float pitch = 0;     ///< Positive upward. Turning stops just short of straight up and down.
    float distance = 4;  ///< From the eye to the pivot, which is in the middle of the picture.

    /// Takes over from any other camera; its roll is dropped.
    static OrbitCamera from(const Pose& pose, float pivot_distance);

    Pose pose() const { return {eye, yaw_pitch_roll(yaw, pitch)}; }
    vec3 pivot() const { return eye + pose().forward() * distance; }

    /// Turns about the eye.
    void look(float by_yaw, float by_pitch);
    /// Turns about the pivot.
    void orbit(float by_yaw, float by_pitch);
    /// Multiplies the distance, within 0.2 m to 2 km; the pivot stays.
    void zoom(float factor);
    /// Slides so that the pivot moves by this much on screen, in normalised device coordinates.
    void pan(vec2 screen, const Lens& lens);
    /// X is to the right, Y straight up in the world, and Z along the line of sight. In metres.
    void fly(vec3 move);

    bool operator==(const OrbitCamera&) const = default;
};

/// The nearest view from this direction that looks at the middle of a box and shows all of it.
/// The lens must be a perspective one.
OrbitCamera framing(const Obb& box, const Lens& lens, float yaw, float pitch);

}  // namespace diorama
