// A portal's face as one view sees it, clipped and projected on the CPU.
//
// So the near plane never clips it, however close the eye comes, and it always wins the depth test against
// the wall that it lies in. Draw it with depth clamping, a polygon offset toward the eye, and no face
// culling.
//
//     const OpeningShape shape = OpeningShape::of(gate.entry, view);
//     draw_in_clip_space(shape.face);
#pragma once

#include "techniques/portal/views.h"

namespace diorama {

struct StreamVertex {
    vec4 position{0};  ///< In clip space.
    vec4 data{0};      ///< Whatever its shader wants.
};

struct OpeningLook {
    float growth = 1;     ///< The fraction of its size that shows.
    float rim_width = 0;  ///< Inside its edge, in metres.
    bool collar = true;
};

/// Triangles whose `data` is their place on the opening, X and Y in metres from its centre, and its half
/// size.
struct OpeningShape {
    vec2 half_size{0};  ///< As far as it has grown.
    ScreenRect rect;
    std::vector<StreamVertex> face;    ///< Empty from behind.
    std::vector<StreamVertex> rim;     ///< The part of the face near its edge.
    std::vector<StreamVertex> collar;  ///< From its edge back to the wall, if it stands proud.

    static OpeningShape of(const Opening& opening, const View& view, const OpeningLook& look = {});
};

}  // namespace diorama
