// Where the character starts among built walls. An automatic start is a function of the walls, so it is
// known by its place, also after an undo or a load.
#pragma once

#include "editor/building/wall_loops.h"
#include "editor/level/level.h"

namespace diorama {

/// Whether the world's start is one that `automatic_start` gives for the walls of `level`.
bool has_automatic_start(const World& world, const Level& level);
/// The same for these walls and their loops.
bool has_automatic_start(const World& world, const std::vector<WallLine>& walls,
                         const std::vector<WallLoop>& loops);
/// The roomiest spot of the largest room that one can stand in, or else the usual start, clear of the walls.
Spawn automatic_start(const World& world, const std::vector<WallLine>& walls,
                      const std::vector<WallLoop>& loops);
/// A chosen start moves only if a wall or a low ceiling cuts it, or if it has lost its floor.
void keep_start_clear(World& world, const std::vector<WallLine>& walls, const std::vector<WallLoop>& loops,
                      bool had_ground);
/// Whether one can stand here, on the built floor that the start is on.
bool is_in_room_of_start(const World& world, vec3 feet);
bool has_ground_at(const World& world, vec3 feet);

}  // namespace diorama
