// Triangulates a polygon by ear clipping (Meisters, 1975), smallest ear first. A k-d tree holds the corners
// that can block an ear.
//
// The polygon may be concave, slightly non-planar, or keyholed (its outline runs to a hole and back). Corners
// may repeat or be collinear. A self-intersecting polygon also gets triangles, which may overlap.
//
// The polygon may lie in any plane, in any unit, with either winding.
//
//     std::vector<std::uint32_t> indices;
//     triangulate(corners, indices);  // corners[indices[0]], [1] and [2] are the first triangle
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "techniques/geometry/pose.h"

namespace diorama {

/// Appends three indices into `corners` for each triangle. `n` finite corners always give `n - 2` triangles,
/// wound as the polygon is; some have no area where corners repeat.
void triangulate(std::span<const dvec3> corners, std::vector<std::uint32_t>& indices);

}  // namespace diorama
