// The shortest move parallel to the screen that brings an object on screen.
//
// Such a move changes no depth, so the moves that bring one point on screen form a rectangle. To bring in a
// whole box, intersect the rectangles of its corners. To bring in any part of a box, clip it to the near and
// far planes and take the convex hull of those rectangles.
//
// The boxes, the centre and the move are in world space, in metres. The boxes move, not the camera.
//
//     if (const auto move = screen_offset(Frustum(camera), boxes, center, Fit::total)) position += *move;
#pragma once

#include <optional>
#include <span>

#include "techniques/visibility/frustum.h"

namespace diorama {

/// Which field of `Visibility` the move should make true.
enum class Fit { center, partial, total };

/// Returns the move: zero if the test already passes, or nothing if no such move can make it pass. The move
/// overshoots by a few float roundings, so that the test still passes after you add it.
std::optional<vec3> screen_offset(const Frustum& frustum, std::span<const Obb> boxes, vec3 center, Fit fit);

}  // namespace diorama
