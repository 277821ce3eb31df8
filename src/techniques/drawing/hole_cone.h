// The cut-out: a soft hole from the eye to the character, and the fourth walls, in the world of one view.
// shaders/cuts.glsl does the cutting. Conventions are those of geometry/pose.h.
//
//     const HoleCone cone = HoleCone::of(hole, fourth_walls, views[0].camera, view);
//     if (cone.may_cut(box)) draw_with_cuts(thing, view_cut_uniforms(cone));
#pragma once

#include "techniques/camera/fourth_wall.h"
#include "techniques/camera/hole.h"
#include "techniques/portal/views.h"

namespace diorama {

/// Whether the hole takes most of a surface at this point, so that a click should pass through it. `normal`
/// faces the eye.
bool is_in_hole(const Hole& hole, vec3 eye, vec3 point, vec3 normal);

struct HoleCone {
    vec3 apex{0};
    vec3 axis{0, 0, -1};
    float length = 0;
    float base_radius = 0;  ///< At the apex: not 0 only for a tube, or an orthographic lens.
    float slope = 0;        ///< Radius gained for each metre along the axis.
    float softness = 1;
    Plane near_side;  ///< Through the hole's centre; only what is in front of it is cut.
    Plane floor;
    Plane gate;  ///< Only what is in front of this plane is cut, too. With no gate, that is everything.
    vec3 side{1, 0, 0};
    float half_width = 0;  ///< Of a tube, along `side`.
    Capsule body;          ///< Without one it is so large that every plane cuts it.
    SmallVector<FadingWall, most_fourth_walls> walls;
    float scale = 1;  ///< The view's.

    /// `hole` and `fourth_walls` are in the frame of `own`, the camera's own view. They carry on through
    /// gates.
    static HoleCone of(const Hole& hole, std::span<const FadingWall> fourth_walls, const Camera& own,
                       const View& view);
    bool may_cut(const Obb& box) const;
    bool walls_may_cut(const Obb& box) const;
};

}  // namespace diorama
