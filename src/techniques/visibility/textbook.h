// The common recipes for "is it on screen", as they are usually written. Each is wrong somewhere.
//
// They work in double, as the exact tests do, so where one differs the method is at fault and not rounding.
//
// Boxes are in the world. For the right answers, see on_screen.h.
//
//     const Frustum frustum(camera);
//     const bool disputed = passes_six_planes(frustum, box) && !any_corner_in_clip_space(frustum, box);
#pragma once

#include <optional>
#include <span>

#include "techniques/visibility/frustum.h"

namespace diorama {

/// One of the eight corners has X and Y from 0 to 1, and a depth from 0 to far. Misses a wall that fills
/// the screen, and accepts what is nearer than the near plane.
bool any_corner_in_viewport(const Frustum& frustum, const Obb& box);

/// One of the eight corners has X, Y and Z from -W to W. Misses the same wall.
bool any_corner_in_clip_space(const Frustum& frustum, const Obb& box);

/// It is not wholly outside any one of the six planes. Accepts a box that lies off an edge of the frustum.
bool passes_six_planes(const Frustum& frustum, const Obb& box);

/// The same on its world-aligned bounds, which for a turned box are larger than it.
bool bounds_pass_six_planes(const Frustum& frustum, const Obb& box);

/// What the two recipes below assume: it is orthographic, and looks along -Z with +Y up.
bool is_unturned_orthographic(const Camera& camera);

/// The least or the greatest corner is in the picture. Misses a box that reaches in by another corner.
bool min_or_max_corner_inside(const Camera& camera, const Aabb& bounds);

/// The move that brings in whichever of those two corners is further out. Too short where the box overhangs
/// the right and the bottom, or the left and the top, since each corner knows of only one of them.
vec3 min_max_offset(const Camera& camera, const Aabb& bounds);

/// An engine's "is visible" flag: some camera draws it, if only into a shadow map. `shadow` is the way that
/// the light travels, as long as the longest shadow.
bool is_drawn_for_any(std::span<const Frustum> cameras, const Obb& box, vec3 shadow);

}  // namespace diorama
