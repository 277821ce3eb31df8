// Cuts the walls at several heights. What is there at the section's own height is wall; what is there only
// above it is a doorway, and above and below it a window.
//
//     WallSection section = cut_walls(soup, storey, doors, known);
//     add_floor_edges(section, soup, floor, storey);
#pragma once

#include "techniques/plan/detail/height_map.h"
#include "techniques/plan/detail/segments.h"

namespace diorama::planning {

struct WallSection {
    std::vector<PlanSegment> segments;  ///< Openings and small gaps are closed, so they enclose each room.
    std::vector<PlanOpening> openings;
    std::size_t known_count = 0;  ///< The first so many openings were given, and are not guessed at.
};

WallSection cut_walls(const Soup& soup, const PlanStorey& storey, std::span<const PlanDoor> doors,
                      std::span<const PlanOpening> known);

/// Where the floor ends with no wall: at a gallery, a stairwell or the open side of a set.
void add_floor_edges(WallSection& section, const Soup& soup, const FloorMap& floor, const PlanStorey& storey);

}  // namespace diorama::planning
