// Finds the shortest slide within a plane that frees an item from everything it overlaps.
//
// The free offsets form a polygon with a convex hole for each solid (Lozano-Pérez, "Spatial planning: a
// configuration space approach", 1983). Holes are cut lazily: take the nearest point of the nearest convex
// cell, and if the item overlaps something there, split that cell around the overlap.
//
// Everything is in one frame, in metres, as in solids.h.
//
//     if (const auto free = slide_free(pieces, offset, allowed, aim, solids)) offset = *free;
#pragma once

#include "techniques/geometry/polygon.h"
#include "techniques/placement/solids.h"

namespace diorama {

/// The offset for `pieces` that is nearest to `start` and free of overlap. `allowed` is a flat convex polygon
/// of offsets, and must contain `start`. The item never ends up on the far side of a solid from `aim`, so it
/// cannot slide through a thin wall.
std::optional<vec3> slide_free(std::span<const Piece> pieces, vec3 start, const Polygon& allowed, vec3 aim,
                               std::span<const Solid> solids);

}  // namespace diorama
