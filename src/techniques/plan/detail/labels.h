// Places a plan's labels greedily: areas first, then dimensions, then names. Each label takes its best
// position that is still free.
//
//     add_labels(drawing, plan, lettering);
#pragma once

#include "techniques/plan/drawing.h"

namespace diorama::planning {

void add_labels(PlanDrawing& drawing, const Plan& plan, const Lettering& lettering);

}  // namespace diorama::planning
