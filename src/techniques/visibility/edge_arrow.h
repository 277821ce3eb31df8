// An off-screen indicator: an arrow at the edge of the screen that points toward a target.
//
// Projecting the target would divide by its depth, which mirrors points behind the camera and blows up beside
// it. The arrow's direction is instead the target's X and Y in view space, whatever the depth.
//
// The target is in world space. Screen positions run from -1 to 1, with +Y up.
//
//     if (const auto arrow = edge_arrow(camera, target, 0.05F)) draw(arrow->tip, arrow->direction);
#pragma once

#include <optional>

#include "techniques/geometry/camera.h"

namespace diorama {

struct EdgeArrow {
    vec2 tip{0};        ///< A screen position.
    vec2 direction{0};  ///< A unit vector in pixel space, with +Y up.
    bool behind = false;
};

/// Returns nothing if the target is in front of the camera and inside the picture, at any distance. The tip
/// stays `inset` from the edges, as a fraction of half the picture's height. For a target directly behind the
/// camera, the arrow points down.
std::optional<EdgeArrow> edge_arrow(const Camera& camera, vec3 target, float inset);

}  // namespace diorama
