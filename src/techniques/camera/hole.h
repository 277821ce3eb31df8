// The hole that a renderer cuts in what hides the character. Conventions are those of geometry/pose.h.
//
//     if (const std::optional<Hole> hole = camera_cuts(camera).hole) set_uniforms(*hole);
#pragma once

#include <optional>

#include "techniques/geometry/shapes.h"

namespace diorama {

/// A soft hole through whatever lies between the camera and a point. It lets no light in.
struct Hole {
    vec3 center{0};
    float radius = 1;       ///< At `center`. The hole is a cone from the eye, so round on screen.
    float softness = 0.3F;  ///< The fraction of the radius over which it fades.
    float floor_y = 0;      ///< Nothing at or below this height is cut.
    /// The surface of the gate that `center` is seen through. It, and what is behind it, hide nothing.
    std::optional<Plane> gate;
    /// Above 0, it is a tube and no cone: this wide to each side all along, and this high at the eye.
    float half_width = 0;
    /// If set, a surface is cut only where its plane lies between the eye and some of this. Side walls then
    /// stay.
    std::optional<Capsule> body;
};

}  // namespace diorama
