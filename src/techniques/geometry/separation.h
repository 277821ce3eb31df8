// Boxes against boxes and triangles, by separating axes (Gottschalk, Lin and Manocha, 1996).
//
// Both shapes are in one frame, in metres. A gap is negative in overlap, and a triangle's winding does not
// matter.
//
//     const bool overlapping = separation(a, b).gap < -0.0005F;  // touching is not overlapping
#pragma once

#include <optional>

#include "techniques/geometry/shapes.h"

namespace diorama {

struct Separation {
    /// The widest gap along any of the axes. Below 0 they overlap, and it is the least move that parts them.
    float gap = 0;
    vec3 axis{0};  ///< The unit direction in which the first shape leaves the second.
    /// What gave the axis. An edge pair has to beat the faces by a little more than rounding.
    enum class Feature { own_face, other_face, edges } feature = Feature::own_face;
    int own_axis = 0;    ///< Of the face or edge of the first shape.
    int other_axis = 0;  ///< Of the second's; for a triangle, the corner that its edge starts from.
};

/// Either box may be flat. The search may end at any gap that is wider than `enough`.
Separation separation(const Obb& box, const Obb& other, float enough = std::numeric_limits<float>::max());
Separation separation(const Obb& box, const Triangle& triangle,
                      float enough = std::numeric_limits<float>::max());

}  // namespace diorama
