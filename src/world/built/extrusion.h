// The closed skin of an upright extrusion from which convex prisms are subtracted (constructive solid
// geometry, by clipping convex faces).
#pragma once

#include "core/structure.h"

namespace diorama {

/// Convex, but for corners that lie in a row: where a corner of another face lies on one of its edges, it has
/// that corner too, so that no crack shows at a T-junction.
struct SkinFace {
    std::vector<dvec3> corners;
    dvec3 normal{0};  ///< Out of the solid.
};

/// `outlines` are as in `Structure`.
std::vector<SkinFace> extrusion_skin(std::span<const std::vector<vec2>> outlines, float bottom, float top,
                                     std::span<const Prism> cuts);

}  // namespace diorama
