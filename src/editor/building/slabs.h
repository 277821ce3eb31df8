// The floor and the ceiling of each closed loop of walls.
#pragma once

#include "editor/building/wall_loops.h"

namespace diorama {

/// Of a floor or a ceiling with none close to it. One storey is twice this above the top of another.
inline constexpr double usual_slab = 0.1;

/// Reshapes and removes floors and ceilings to suit the loops, and cuts the stairwells. Each stays the object
/// that it was. With `may_add`, a loop that has neither gets both, or those of the room that it is a part of.
/// `places` are around what has changed, and the loops that have changed with it are added to them.
void settle_slabs(World& world, const std::vector<WallLoop>& loops, bool may_add, std::vector<Aabb>& places);

}  // namespace diorama
