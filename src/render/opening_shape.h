// A portal's face as one view sees it, clipped and projected on the CPU.
//
// So the near plane never clips it, however close the eye comes, and it always wins the depth test
// against the wall that it lies in.
#pragma once

#include "render/stream_mesh.h"
#include "render/view_setup.h"

namespace diorama {

/// Triangles whose `data` is their place on the opening: X and Y in metres from its centre.
struct OpeningShape {
    const DrawOpening* source = nullptr;
    vec2 half_size{0};  ///< As far as it has grown.
    ScreenRect rect;
    std::vector<StreamVertex> face;    ///< Empty from behind.
    std::vector<StreamVertex> rim;     ///< The part of the face near its edge.
    std::vector<StreamVertex> collar;  ///< From its edge back to the wall.

    static OpeningShape of(const DrawOpening& opening, const ViewSetup& view);
};

}  // namespace diorama
