// Finds flights of stairs by shape alone, in any unit: three or more horizontal edges in a row, with a
// constant rise and run.
//
//     const Stairs stairs = find_stairs(facets);
//     if (stairs.steps > 0) metres_per_unit = 0.18 / stairs.riser;
#pragma once

#include "techniques/room/detail/facets.h"

namespace diorama::surveying {

struct Stairs {
    int steps = 0;    ///< The number of steps whose height is close to `riser`.
    float riser = 0;  ///< The typical step height.
};

/// `facets` have +Y up, and are in the coordinates of `Bulk::basis`.
Stairs find_stairs(std::span<const Facet> facets);

}  // namespace diorama::surveying
