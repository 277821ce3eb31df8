// Updates everything derived from the walls: joints, holes, floors, ceilings and an indoor spawn point.
#pragma once

#include "editor/level/level.h"

namespace diorama {

/// The spawn point of a new level, which has only a floor.
inline constexpr Spawn new_level_start{{0, 0, 3}};

/// Call as part of any edit to an object with a `Structure`. Only what differs is changed. Unless
/// `walls_changed` is set, removed floors and ceilings are not recreated. `before` is the level before the
/// edit, and `places` are AABBs around everything that the edit changed.
void settle_building(World& world, const Level& before, bool walls_changed, std::vector<Aabb> places);

/// An AABB that contains everything, for use in `places`.
inline constexpr Aabb everywhere{vec3(-1e30F), vec3(1e30F)};

}  // namespace diorama
