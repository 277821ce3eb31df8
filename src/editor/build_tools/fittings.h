// Doors and windows: where one in hand would go, sliding one along its wall, and flipping a door.
#pragma once

#include "editor/building/openings.h"
#include "editor/placing/hand.h"

namespace diorama {

/// The placement preview for a door or window in hand.
Preview fitting_preview(const Editor& editor, const Hand& hand);
/// The faces of the nearest adjoining walls before and after the hole's centre, as distances along `wall`.
/// `walls` must come from `joined_lines`.
std::pair<double, double> corners_around(std::span<const WallLine> walls, const WallLine& wall,
                                         const WallHole& hole);
/// Returns the hole, moved as little as possible to lie between its `corners_around`.
WallHole within_corners(std::span<const WallLine> walls, const WallLine& wall, WallHole hole);
/// Like `check_hole`, but other walls and furniture also count as obstacles.
Status check_fitting(const World& world, const WallLine& wall, const WallHole& hole);
/// Moves and resizes the object that cuts the hole (`hole.id`), or returns why it cannot.
Status set_hole(World& world, const WallLine& wall, const WallHole& hole);

/// The leaf of a door frame. Null for a window or an empty frame.
const Object* leaf_of_door(const World& world, const Object& frame);
/// Hangs a door's leaf on the other jamb, shut. It opens to the same side.
void rehang(ObjectSpec& leaf);
enum class Flip { hinge, side, next };
/// Flips a door's hinge or opening side. `next` cycles through all four combinations.
void flip_fitting(World& world, const Object& frame, Flip flip);

}  // namespace diorama
