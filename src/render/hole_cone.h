// `Frame::hole` and its fourth walls in the world of one view. shaders/cuts.glsl does the cutting.
#pragma once

#include "render/view_setup.h"

namespace diorama {

struct HoleCone {
    vec3 apex{0};
    vec3 axis{0, 0, -1};
    float length = 0;
    float base_radius = 0;  ///< At the apex: not 0 only for a tube, or an orthographic lens.
    float slope = 0;        ///< Radius gained for each metre along the axis.
    float softness = 0;
    Plane near_side;  ///< Through the hole's centre; only what is in front of it is cut.
    Plane floor;
    Plane gate;  ///< Only what is in front of this plane is cut, too. With no gate, that is everything.
    vec3 side{1, 0, 0};
    float half_width = 0;  ///< Of a tube, along `side`.
    Capsule body;          ///< Without one it is so large that every plane cuts it.
    SmallVector<FadingWall, most_fourth_walls> walls;

    /// The frame must have a hole.
    static HoleCone of(const Frame& frame, const ViewSetup& view);
    bool may_cut(const Obb& box) const;
    bool walls_may_cut(const Obb& box) const;
    /// Bounds the pixels that the hole changes.
    ScreenRect rect_in(const ViewSetup& view) const;
};

}  // namespace diorama
