// A perspective or orthographic camera, with OpenGL's clip space.
// Screen positions are normalised device coordinates: -1 to 1, with +Y up.
//
// The camera looks along the -Z axis of its pose, with +Y up. Lengths are in metres.
//
//     const Camera camera{{eye, looking_along(target - eye)}, {.fov_degrees = 50}};
//     const Ray pick = ray_through(camera, pointer);
#pragma once

#include <string_view>

#include "techniques/geometry/shapes.h"

namespace diorama {

struct Lens {
    float fov_degrees = 60;       ///< Vertical field of view.
    float ortho_half_height = 0;  ///< If above 0, the lens is orthographic and `fov_degrees` is unused.
    float near_distance = 0.05F;
    float far_distance = 200;
    float aspect = 16.0F / 9;  ///< Width over height.

    bool orthographic() const { return ortho_half_height > 0; }
    /// Half the width and height of the picture at a distance in front of the camera.
    vec2 half_size_at(float distance) const;
    bool operator==(const Lens&) const = default;
};

struct Camera {
    Pose pose;
    Lens lens;

    bool operator==(const Camera&) const = default;
};

/// An error message if the near and far planes are invalid, otherwise empty. Checks nothing else.
std::string_view fault_of(const Lens& lens);
mat4 projection_matrix(const Lens& lens);
mat4 view_projection(const Camera& camera);
/// The picking ray through a screen position. It starts at the eye, or on the eye's plane if orthographic.
Ray ray_through(const Camera& camera, vec2 screen);
/// World-space corners of the frustum out to `distance`. Index bits 0, 1 and 2 select right, top and far.
std::array<vec3, 8> frustum_corners(const Camera& camera, float distance);

}  // namespace diorama
