// Makes a section watertight: pairs the two faces of each opening, gives it jambs, and bridges gaps.
//
//     WallSection section{segments};
//     close_openings(section, doors);
#pragma once

#include "techniques/plan/detail/wall_section.h"

namespace diorama::planning {

/// A gap up to this many metres wide is a doorway, even with no wall above it.
inline constexpr double widest_door = 1.3;

void close_openings(WallSection& section, std::span<const PlanDoor> doors);

}  // namespace diorama::planning
