// Decides which regions of a section are rooms, and which are the inside of a wall.
//
//     Plan plan;
//     find_rooms(plan, cut_walls(soup, storey, doors, known), floor, is_solid);
#pragma once

#include <functional>

#include "techniques/plan/detail/wall_section.h"

namespace diorama::planning {

/// Fills in the plan's walls, openings and rooms.
void find_rooms(Plan& plan, WallSection section, const FloorMap& floor,
                const std::function<bool(vec2)>& is_solid);

}  // namespace diorama::planning
