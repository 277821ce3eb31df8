// The floor and the ceiling of each closed loop of walls.
#pragma once

#include "editor/building/wall_loops.h"

namespace diorama {

/// The default thickness of a floor or ceiling, in metres. A storey's base is twice this above the top of the
/// storey below.
inline constexpr double usual_slab = 0.1;

/// Reshapes or removes floors and ceilings to match the loops, and cuts the stairwells. Existing slabs keep
/// their ids. With `may_add`, a loop with neither slab gets both, or else the same ones as the room that it
/// was split from. `places` are AABBs around the changes, and the bounds of affected loops are appended.
void settle_slabs(World& world, const std::vector<WallLoop>& loops, bool may_add, std::vector<Aabb>& places);

}  // namespace diorama
