// The shortest slide, within a plane, that frees an item from all that it overlaps.
//
// The free moves are a polygon with a convex hole for each solid (Lozano-Pérez, "Spatial planning: a
// configuration space approach", 1983). Only the holes that matter are cut: take the nearest point of the
// nearest convex cell, and if the item overlaps something there, split that cell around the overlap.
//
// All is in one frame, in metres, as in solids.h.
//
//     if (const auto free = slide_free(pieces, offset, allowed, aim, solids)) offset = *free;
#pragma once

#include "techniques/geometry/polygon.h"
#include "techniques/placement/solids.h"

namespace diorama {

/// The offset for `pieces` that is nearest `start` and free of overlap. `allowed` is a flat convex polygon of
/// offsets that holds `start`. The item never ends up across a solid from `aim`, as it would if it slid
/// right through a thin wall.
std::optional<vec3> slide_free(std::span<const Piece> pieces, vec3 start, const Polygon& allowed, vec3 aim,
                               std::span<const Solid> solids);

}  // namespace diorama
