// Finds flights of stairs by their shape alone, in any unit: three or more level edges in a row, each the
// same way up and along from the last.
//
//     const Stairs stairs = find_stairs(facets);
//     if (stairs.steps > 0) metres_per_unit = 0.18 / stairs.riser;
#pragma once

#include "techniques/room/detail/facets.h"

namespace diorama::surveying {

struct Stairs {
    int steps = 0;    ///< Of about the usual height.
    float riser = 0;  ///< That height.
};

/// `facets` have +Y up, and are in the coordinates of `Bulk::basis`.
Stairs find_stairs(std::span<const Facet> facets);

}  // namespace diorama::surveying
