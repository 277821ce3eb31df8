// An arrow at the edge of the screen that points to something off it.
//
// Projecting the target first divides by its depth, which mirrors all that is behind the camera and blows
// up beside it. The way to turn is simply the target's X and Y in view space, whatever its depth.
//
// The target is in the world. Screen positions run from -1 to 1, with +Y up.
//
//     if (const auto arrow = edge_arrow(camera, target, 0.05F)) draw(arrow->tip, arrow->direction);
#pragma once

#include <optional>

#include "techniques/geometry/camera.h"

namespace diorama {

struct EdgeArrow {
    vec2 tip{0};        ///< A screen position.
    vec2 direction{0};  ///< Of unit length in pixels, with +Y up.
    bool behind = false;
};

/// Nothing where the target is in front of the camera and within the picture, however far away. The tip
/// stays `inset` from the edges, as a fraction of half the picture's height. Straight behind, it points down.
std::optional<EdgeArrow> edge_arrow(const Camera& camera, vec3 target, float inset);

}  // namespace diorama
