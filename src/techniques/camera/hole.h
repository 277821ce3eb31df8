// The see-through hole that a renderer cuts in objects that hide the character.
// Conventions are those of geometry/pose.h.
//
//     if (const std::optional<Hole> hole = camera_cuts(camera).hole) set_uniforms(*hole);
#pragma once

#include <optional>

#include "techniques/geometry/shapes.h"

namespace diorama {

/// A soft-edged hole through everything between the camera and `center`. It does not affect shadows.
struct Hole {
    vec3 center{0};
    float radius = 1;  ///< Radius at `center`. The hole is a cone from the eye, so it is round on screen.
    float softness = 0.3F;  ///< The fraction of the radius over which it fades.
    float floor_y = 0;      ///< Nothing at or below this height is cut.
    /// The plane of the gate through which `center` is seen, if any. Nothing on or behind that plane is cut.
    std::optional<Plane> gate;
    /// If above 0, the hole is a tube instead of a cone. This value is the tube's half width along its whole
    /// length, and its half height at the eye.
    float half_width = 0;
    /// If set, a surface is cut only if its plane separates the eye from part of this capsule. That keeps the
    /// side walls visible.
    std::optional<Capsule> body;
};

}  // namespace diorama
