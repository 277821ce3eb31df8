// A portal's quad (its face) for one view, clipped and projected on the CPU.
//
// The near plane never clips the result, however close the eye is, and the result always wins the depth test
// against its own wall. Draw it with depth clamping, a polygon offset toward the eye, and no face culling.
//
//     const OpeningShape shape = OpeningShape::of(gate.entry, view);
//     draw_in_clip_space(shape.face);
#pragma once

#include "techniques/portal/views.h"

namespace diorama {

struct StreamVertex {
    vec4 position{0};  ///< In clip space.
    vec4 data{0};      ///< Extra data for the shader.
};

struct OpeningLook {
    float growth = 1;     ///< The fraction of the full size to draw, for an opening animation.
    float rim_width = 0;  ///< Measured inward from the edge, in metres.
    bool collar = true;
};

/// Clip-space triangles. A vertex's `data.xy` is its position on the opening, in metres from the centre, and
/// `data.zw` is the opening's half size.
struct OpeningShape {
    vec2 half_size{0};  ///< With `OpeningLook::growth` applied.
    ScreenRect rect;
    std::vector<StreamVertex> face;  ///< Empty if the opening is seen from behind.
    std::vector<StreamVertex> rim;   ///< The part of the face near its edge.
    /// The sides from the edge back to the wall, if the opening is raised.
    std::vector<StreamVertex> collar;

    static OpeningShape of(const Opening& opening, const View& view, const OpeningLook& look = {});
};

}  // namespace diorama
