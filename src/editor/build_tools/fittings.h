// Doors and windows: where one in hand would go, sliding one along its wall, and flipping a door.
#pragma once

#include "editor/building/openings.h"
#include "editor/placing/hand.h"

namespace diorama {

/// The item in hand is a door or a window.
Preview fitting_preview(const Editor& editor, const Hand& hand);
/// Along the wall: the faces of the nearest walls that meet it, before and after the hole's middle. `walls`
/// are joined.
std::pair<double, double> corners_around(std::span<const WallLine> walls, const WallLine& wall,
                                         const WallHole& hole);
/// The nearest place for the hole that is between those.
WallHole within_corners(std::span<const WallLine> walls, const WallLine& wall, WallHole hole);
/// As `check_hole`, but other walls and furniture are in the way too.
Status check_fitting(const World& world, const WallLine& wall, const WallHole& hole);
/// Gives what cuts a hole this place and size in its wall, or says why not.
Status set_hole(World& world, const WallLine& wall, const WallHole& hole);

/// Null for a window or a bare frame.
const Object* leaf_of_door(const World& world, const Object& frame);
/// Hangs a door's leaf on the other jamb, shut. It opens to the same side.
void rehang(ObjectSpec& leaf);
enum class Flip { hinge, side, next };
/// `next` goes through all four ways to hang a door.
void flip_fitting(World& world, const Object& frame, Flip flip);

}  // namespace diorama
