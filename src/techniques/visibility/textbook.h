// The common textbook tests for "is this box on screen", written as games usually write them. Each one is
// wrong in some case. For the exact test, see on_screen.h.
//
// They use double precision, like the exact test, so a disagreement comes from the method and not from
// rounding. Boxes are in world space.
//
//     const Frustum frustum(camera);
//     const bool disputed = passes_six_planes(frustum, box) && !any_corner_in_clip_space(frustum, box);
#pragma once

#include <optional>
#include <span>

#include "techniques/visibility/frustum.h"

namespace diorama {

/// True if one of the 8 corners has viewport X and Y from 0 to 1, and a depth from 0 to the far plane. It
/// misses a wall that fills the screen, and accepts a box between the camera and the near plane.
bool any_corner_in_viewport(const Frustum& frustum, const Obb& box);

/// True if one of the 8 corners has clip-space X, Y and Z from -W to W. It misses a wall that fills the
/// screen.
bool any_corner_in_clip_space(const Frustum& frustum, const Obb& box);

/// The usual frustum culling test: true unless the box is wholly outside one of the six planes. It accepts
/// some boxes that lie just outside an edge of the frustum.
bool passes_six_planes(const Frustum& frustum, const Obb& box);

/// The six-plane test on the box's AABB. The AABB of a rotated box is larger, so more boxes are wrongly
/// accepted.
bool bounds_pass_six_planes(const Frustum& frustum, const Obb& box);

/// True if the camera is orthographic and looks along -Z with +Y up. The two min/max functions need this.
bool is_unturned_orthographic(const Camera& camera);

/// True if the AABB's min corner or max corner is on screen. It misses a box that is on screen anywhere else.
bool min_or_max_corner_inside(const Camera& camera, const Aabb& bounds);

/// The move that brings the min corner or the max corner on screen, whichever is further out. The move is too
/// short if the box crosses both the right and bottom edges, or both the left and top edges, because each of
/// the two corners is past only one of those edges.
vec3 min_max_offset(const Camera& camera, const Aabb& bounds);

/// An engine's "is visible" flag: true if any camera draws the box, even if only into a shadow map. `shadow`
/// points in the direction that the light travels, and its length is that of the longest shadow.
bool is_drawn_for_any(std::span<const Frustum> cameras, const Obb& box, vec3 shadow);

}  // namespace diorama
