// Furniture from above, with hidden lines removed.
//
//     plan.furniture = outline_fittings(soup, meshes, storey);
#pragma once

#include "techniques/plan/detail/soup.h"

namespace diorama::planning {

/// Outlines the pieces that are not walls, and the ledges of those that are.
PlanFurniture outline_fittings(const Soup& soup, std::span<const PlanMesh> meshes, const PlanStorey& storey);

}  // namespace diorama::planning
