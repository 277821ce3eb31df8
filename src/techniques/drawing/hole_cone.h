// The cut-out for one view, in world space: a soft hole from the eye to the character, plus the fourth walls.
// shaders/cuts.glsl does the cutting. Conventions are those of geometry/pose.h.
//
//     const HoleCone cone = HoleCone::of(hole, fourth_walls, views[0].camera, view);
//     if (cone.may_cut(box)) draw_with_cuts(thing, view_cut_uniforms(cone));
#pragma once

#include "techniques/camera/fourth_wall.h"
#include "techniques/camera/hole.h"
#include "techniques/portal/views.h"

namespace diorama {

/// Whether the hole makes a surface mostly invisible at `point`, so that picking should pass through it.
/// `normal` must face the eye.
bool is_in_hole(const Hole& hole, vec3 eye, vec3 point, vec3 normal);

struct HoleCone {
    vec3 apex{0};
    vec3 axis{0, 0, -1};
    float length = 0;
    float base_radius = 0;  ///< Radius at the apex. 0 except for a tube or an orthographic lens.
    float slope = 0;        ///< Radius gained for each metre along the axis.
    float softness = 1;
    Plane near_side;  ///< A plane through the hole's centre. Only geometry in front of it is cut.
    Plane floor;
    Plane gate;  ///< Only geometry in front of this plane is cut. Without a gate, it excludes nothing.
    vec3 side{1, 0, 0};
    float half_width = 0;  ///< For a tube, the half width along `side`.
    Capsule body;  ///< See `Hole::body`. If that is unset, this capsule is so large that it excludes nothing.
    SmallVector<FadingWall, most_fourth_walls> walls;
    float scale = 1;  ///< `View::scale` of the view.

    /// The cone for `view`. `hole` and `fourth_walls` are in the frame of `own`, the main view's camera. They
    /// continue through gates.
    static HoleCone of(const Hole& hole, std::span<const FadingWall> fourth_walls, const Camera& own,
                       const View& view);
    bool may_cut(const Obb& box) const;
    bool walls_may_cut(const Obb& box) const;
};

}  // namespace diorama
