// Finds room for a plan's text: areas first, then dimensions, then names. Each takes the best of its places
// that no earlier one has.
//
//     add_labels(drawing, plan, lettering);
#pragma once

#include "techniques/plan/drawing.h"

namespace diorama::planning {

void add_labels(PlanDrawing& drawing, const Plan& plan, const Lettering& lettering);

}  // namespace diorama::planning
