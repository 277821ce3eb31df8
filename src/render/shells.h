// Finds the closed surfaces of a mesh, on which back-face culling is safe.
#pragma once

#include <span>
#include <vector>

#include "techniques/geometry/shapes.h"

namespace diorama {

/// A *shell* here is a closed surface that faces outward. Returns the bounds of each triangle's shell, or
/// empty bounds for a triangle that is in none.
std::vector<Aabb> find_shells(std::span<const Triangle> triangles);

}  // namespace diorama
