// Cuts a polygon into triangles by clipping ears (Meisters, 1975), the smallest first, with a k-d tree
// of the corners that can block one.
//
// The polygon may be concave, slightly out of plane, or keyholed (its outline runs to a hole and back).
// Corners may repeat or lie in a row. One that crosses itself gets triangles too, which may overlap.
//
// It may lie in any plane, in any unit, with either winding.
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
