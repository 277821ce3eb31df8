// Chooses the spawn point among built walls. An automatic spawn point depends only on the walls, so it can be
// recognised by its position, even after an undo or a load.
#pragma once

#include "editor/building/wall_loops.h"
#include "editor/level/level.h"

namespace diorama {

/// Whether the world's start is one that `automatic_start` gives for the walls of `level`.
bool has_automatic_start(const World& world, const Level& level);
/// Whether the world's start is one that `automatic_start` gives for these walls and loops.
bool has_automatic_start(const World& world, const std::vector<WallLine>& walls,
                         const std::vector<WallLoop>& loops);
/// The most open spot of the largest room with headroom, or else the default start moved clear of the walls.
Spawn automatic_start(const World& world, const std::vector<WallLine>& walls,
                      const std::vector<WallLoop>& loops);
/// Moves a start chosen by the user, but only if a wall or a low ceiling cuts it, or it has lost its floor.
void keep_start_clear(World& world, const std::vector<WallLine>& walls, const std::vector<WallLoop>& loops,
                      bool had_ground);
/// Whether the character can stand at `feet`, on the same built floor as the start.
bool is_in_room_of_start(const World& world, vec3 feet);
bool has_ground_at(const World& world, vec3 feet);

}  // namespace diorama
