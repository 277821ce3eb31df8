// Slices the walls at several heights. Geometry at the section's own height is a wall. Geometry only above
// that height marks a doorway, and geometry both above and below marks a window.
//
//     WallSection section = cut_walls(soup, storey, doors, known);
//     add_floor_edges(section, soup, floor, storey);
#pragma once

#include "techniques/plan/detail/height_map.h"
#include "techniques/plan/detail/segments.h"

namespace diorama::planning {

struct WallSection {
    /// With openings and small gaps closed, so that each room is enclosed.
    std::vector<PlanSegment> segments;
    std::vector<PlanOpening> openings;
    std::size_t known_count = 0;  ///< This many leading `openings` were given, not detected.
};

WallSection cut_walls(const Soup& soup, const PlanStorey& storey, std::span<const PlanDoor> doors,
                      std::span<const PlanOpening> known);

/// Adds edges where the floor ends without a wall: at a gallery, a stairwell or the open side of a set.
void add_floor_edges(WallSection& section, const Soup& soup, const FloorMap& floor, const PlanStorey& storey);

}  // namespace diorama::planning
