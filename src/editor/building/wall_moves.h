// Moving a wall or a corner so that the room follows: the walls that meet it go on meeting it.
#pragma once

#include "editor/building/wall_lines.h"

namespace diorama {

// These take all the joined lines, and give the new lines of the walls that the move bears on.

/// A wall, and those that go on in its line, to its right. The walls that they meet keep their directions.
std::vector<WallLine> with_wall_shifted(const std::vector<WallLine>& walls, const WallLine& wall,
                                        double offset);
std::vector<WallLine> with_corner_moved(const std::vector<WallLine>& walls, const WallLine& wall, int end,
                                        dvec2 to);
/// The ends of the others follow the `moved` walls, which come first in the result.
std::vector<WallLine> with_followers(const std::vector<WallLine>& walls, std::vector<WallLine> moved);

/// After `move` has put a wall somewhere. `walls` are the joined lines from before. Where a neighbour would
/// vanish or turn round, the wall has been taken out of its room, and none follows.
void follow_moved_wall(World& world, const std::vector<WallLine>& walls, ObjectId id, const Pose& move);

/// The furniture that hangs on these walls or stands against them.
std::vector<ObjectId> furniture_against(const World& world, std::span<const WallLine> walls);
/// Why the walls cannot take these lines, while the `riders` move by `shift`: one would vanish, lose a door,
/// or cut furniture.
Status check_wall_move(const World& world, std::span<const WallLine> lines,
                       const std::vector<ObjectId>& riders, vec3 shift);

}  // namespace diorama
