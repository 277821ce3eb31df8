// A perspective or orthographic camera, with OpenGL's clip space.
// Screen positions are normalised device coordinates: -1 to 1, with +Y up.
//
// It looks along the -Z of its pose, with +Y up. Lengths are metres.
//
//     const Camera camera{{eye, looking_along(target - eye)}, {.fov_degrees = 50}};
//     const Ray pick = ray_through(camera, pointer);
#pragma once

#include <string_view>

#include "techniques/geometry/shapes.h"

namespace diorama {

struct Lens {
    float fov_degrees = 60;       ///< Vertical.
    float ortho_half_height = 0;  ///< Above 0 the lens is orthographic, and the field of view is unused.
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

/// Why its near and far planes allow no picture; empty if they do. The rest is not checked.
std::string_view fault_of(const Lens& lens);
mat4 projection_matrix(const Lens& lens);
mat4 view_projection(const Camera& camera);
/// From the eye (or, for an orthographic lens, from the eye's plane) through a screen position.
Ray ray_through(const Camera& camera, vec2 screen);
/// The frustum out to `distance`. Bits 0, 1 and 2 of the index choose right, top and far.
std::array<vec3, 8> frustum_corners(const Camera& camera, float distance);

}  // namespace diorama
