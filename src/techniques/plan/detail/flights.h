// Finds flights of stairs by their nosings: a row of horizontal edges with a constant rise and run.
//
//     plan.flights = find_flights(soup, floor, storey);
#pragma once

#include "techniques/plan/detail/height_map.h"

namespace diorama::planning {

/// Also clears `is_wall` on the pieces that the stairs are made of.
std::vector<PlanFlight> find_flights(Soup& soup, const FloorMap& floor, const PlanStorey& storey);

}  // namespace diorama::planning
