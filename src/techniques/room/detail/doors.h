// Finds doorways by their shape alone, in any unit: a level edge with wall over it, whose two ends each
// have a vertex straight below them on the floor. A cupboard of that shape has no wall over it, and
// the seam between two wall panels has wall under it too.
//
// Heights are along +Y, in the coordinates of `basis`.
//
//     const float usual = quantile(door_heights(mesh, basis, floors, ceiling), 0.5F);
#pragma once

#include "techniques/room/detail/facets.h"

namespace diorama::surveying {

/// One for each face of each doorway. `floors` are heights, lowest first; `ceiling` is the height over them.
std::vector<Weighted> door_heights(MeshView mesh, const Basis& basis, std::span<const float> floors,
                                   float ceiling);

}  // namespace diorama::surveying
