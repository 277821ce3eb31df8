// Makes all that follows from the walls: their joints and holes, floors and ceilings, and a start that is
// indoors.
#pragma once

#include "editor/level/level.h"

namespace diorama {

/// Where a new level, which has only a floor, starts.
inline constexpr Spawn new_level_start{{0, 0, 3}};

/// After any edit of something that has a `Structure`, and as part of it. It changes only what differs.
/// Without `walls_changed`, a floor and a ceiling that have been removed stay so.
/// `before` is the level as it was before the edit, and `places` are around all that the edit has changed.
void settle_building(World& world, const Level& before, bool walls_changed, std::vector<Aabb> places);

/// The place that has all others in it.
inline constexpr Aabb everywhere{vec3(-1e30F), vec3(1e30F)};

}  // namespace diorama
