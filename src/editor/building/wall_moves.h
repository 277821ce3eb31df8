// Moves a wall or a corner while keeping the adjoining walls connected to it.
#pragma once

#include "editor/building/wall_lines.h"

namespace diorama {

// These functions take all the joined lines, and return the new lines of the affected walls.

/// Shifts a wall, and any walls that continue it in a straight line, to its right. Adjoining walls keep their
/// directions.
std::vector<WallLine> with_wall_shifted(const std::vector<WallLine>& walls, const WallLine& wall,
                                        double offset);
std::vector<WallLine> with_corner_moved(const std::vector<WallLine>& walls, const WallLine& wall, int end,
                                        dvec2 to);
/// Makes the ends of other walls follow the `moved` walls, which come first in the result.
std::vector<WallLine> with_followers(const std::vector<WallLine>& walls, std::vector<WallLine> moved);

/// Makes the neighbours follow a wall that the `move` command has moved. `walls` are the joined lines from
/// before. If a neighbour would vanish or reverse, the wall counts as taken out of its room, and no wall
/// follows.
void follow_moved_wall(World& world, const std::vector<WallLine>& walls, ObjectId id, const Pose& move);

/// The furniture that hangs on these walls or stands against them.
std::vector<ObjectId> furniture_against(const World& world, std::span<const WallLine> walls);
/// Checks that the walls can take these lines while the `riders` move by `shift`. Fails if a wall would
/// vanish, lose a door or cut furniture.
Status check_wall_move(const World& world, std::span<const WallLine> lines,
                       const std::vector<ObjectId>& riders, vec3 shift);

}  // namespace diorama
