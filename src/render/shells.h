// Finds the triangles whose backs cannot be seen from outside, for back-face culling.
#pragma once

#include <span>
#include <vector>

#include "techniques/geometry/shapes.h"

namespace diorama {

/// A *shell* is a closed surface that faces outward. Gives the bounds of each triangle's shell, which are
/// empty if it is part of none.
std::vector<Aabb> find_shells(std::span<const Triangle> triangles);

}  // namespace diorama
