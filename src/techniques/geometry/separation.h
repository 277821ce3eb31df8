// Separating axis tests (SAT) of an OBB against an OBB or a triangle (Gottschalk, Lin and Manocha, 1996).
//
// Both shapes must be in the same frame, in metres. A triangle's winding does not matter.
//
//     const bool overlapping = separation(a, b).gap < -0.0005F;  // touching is not overlapping
#pragma once

#include <optional>

#include "techniques/geometry/shapes.h"

namespace diorama {

struct Separation {
    /// The widest gap along any axis. If negative, the shapes overlap and `-gap` is the penetration depth.
    float gap = 0;
    vec3 axis{0};  ///< The unit direction that moves the first shape away from the second.
    /// The feature that gave the axis. A face wins over an edge pair if they tie within rounding error.
    enum class Feature { own_face, other_face, edges } feature = Feature::own_face;
    int own_axis = 0;    ///< Index of the first shape's face or edge axis.
    int other_axis = 0;  ///< Index of the second shape's axis. For a triangle, the edge's first corner.
};

/// Either box may be flat. The test may exit early once it finds a gap wider than `enough`.
Separation separation(const Obb& box, const Obb& other, float enough = std::numeric_limits<float>::max());
Separation separation(const Obb& box, const Triangle& triangle,
                      float enough = std::numeric_limits<float>::max());

}  // namespace diorama
