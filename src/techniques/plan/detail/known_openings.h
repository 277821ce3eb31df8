// Inserts known openings into a wall section, replacing whatever the section had there.
//
//     add_known_openings(section, known);
//     close_openings(section, doors);
#pragma once

#include "techniques/plan/detail/wall_section.h"

namespace diorama::planning {

/// The section must have no openings yet. If two openings overlap, the earlier one is kept whole.
void add_known_openings(WallSection& section, std::span<const PlanOpening> known);

}  // namespace diorama::planning
