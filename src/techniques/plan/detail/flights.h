// Finds flights of stairs by their nosings: level edges in a row, each the same way up and along.
//
//     plan.flights = find_flights(soup, floor, storey);
#pragma once

#include "techniques/plan/detail/height_map.h"

namespace diorama::planning {

/// The pieces that the stairs are made of cease to be walls.
std::vector<PlanFlight> find_flights(Soup& soup, const FloorMap& floor, const PlanStorey& storey);

}  // namespace diorama::planning
