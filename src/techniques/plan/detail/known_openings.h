// Puts openings whose place is known into a section, in place of whatever was cut there.
//
//     add_known_openings(section, known);
//     close_openings(section, doors);
#pragma once

#include "techniques/plan/detail/wall_section.h"

namespace diorama::planning {

/// The section has no openings yet. Where two overlap, the earlier one is kept whole.
void add_known_openings(WallSection& section, std::span<const PlanOpening> known);

}  // namespace diorama::planning
