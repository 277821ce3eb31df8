// What a camera sees through gates: a tree of views, each narrowed to its opening.
//
//     for (const View& view : find_views(camera, gates, 6)) draw(view.camera, view.clip, view.scissor);
#pragma once

#include <vector>

#include "techniques/geometry/camera.h"
#include "techniques/portal/gate.h"

namespace diorama {

/// In normalised device coordinates.
struct ScreenRect {
    vec2 min{-1};
    vec2 max{1};

    bool empty() const { return min.x >= max.x || min.y >= max.y; }
};

struct View {
    int parent = -1;  ///< The view that this one is seen in; -1 for the camera's own.
    int gate = -1;    ///< The gate whose entry, drawn in the parent, frames this view.
    int depth = 0;
    Camera camera;              ///< The parent's camera, taken through the gate.
    std::optional<Plane> clip;  ///< The exit's plane: only what is in front of it shows.
    ScreenRect scissor;         ///< Holds every pixel of this view.
};

/// Depth first, with the camera's own view at index 0. Gates are not tested for occlusion.
/// A view whose scissor is thinner than `min_size` (a pixel, say) is left out.
std::vector<View> find_views(const Camera& camera, std::span<const Gate> gates, int max_depth,
                             vec2 min_size = vec2(0));

}  // namespace diorama
