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

    /// An orbit camera at another camera's pose. Any roll is dropped.
    static OrbitCamera from(const Pose& pose, float pivot_distance);

    Pose pose() const { return {eye, yaw_pitch_roll(yaw, pitch)}; }
    vec3 pivot() const { return eye + pose().forward() * distance; }

    /// Turns about the eye.
    void look(float by_yaw, float by_pitch);
    /// Turns about the pivot.
    void orbit(float by_yaw, float by_pitch);
    /// Multiplies the distance, within 0.2 m to 2 km; the pivot stays.
    void zoom(float factor);
    /// Pans so that the pivot moves by `screen`, in normalised device coordinates.
    void pan(vec2 screen, const Lens& lens);
    /// Moves the camera, in metres: X to the right, Y straight up in the world, and Z along the line of
    /// sight.
    void fly(vec3 move);

    bool operator==(const OrbitCamera&) const = default;
};

/// The closest camera with this yaw and pitch that looks at the box's centre and shows the whole box.
/// Requires a perspective lens.
OrbitCamera framing(const Obb& box, const Lens& lens, float yaw, float pitch);

}  // namespace diorama
