// The shortest move, parallel to the screen, that brings something on screen.
//
// Such a move keeps every depth. So the moves that bring one point inside form a rectangle, those that
// bring in all of a box form the overlap of its corners' rectangles, and those that bring in some of it
// form the convex hull of those rectangles, once the box is cut to the depths between near and far.
//
// Boxes, the centre and the move are in the world, in metres. It is the boxes that move, not the camera.
//
//     if (const auto move = screen_offset(Frustum(camera), boxes, center, Fit::total)) position += *move;
#pragma once

#include <optional>
#include <span>

#include "techniques/visibility/frustum.h"

namespace diorama {

/// Which answer of `visibility_of` is to become true.
enum class Fit { center, partial, total };

/// A world vector; zero if the test is true already, and nothing if no such move makes it true.
/// It overshoots by a few roundings of a float, so that the test still holds once the move is added.
std::optional<vec3> screen_offset(const Frustum& frustum, std::span<const Obb> boxes, vec3 center, Fit fit);

}  // namespace diorama
