// Builds the closed surface of a vertical extrusion with convex prisms subtracted. This is constructive solid
// geometry (CSG), done by clipping convex faces.
#pragma once

#include "core/structure.h"

namespace diorama {

/// A convex polygon that may have collinear corners. If another face's corner lies on one of its edges, that
/// corner is added to this face too, which prevents T-junction cracks.
struct SkinFace {
    std::vector<dvec3> corners;
    dvec3 normal{0};  ///< Out of the solid.
};

/// `outlines` are as in `Structure`.
std::vector<SkinFace> extrusion_skin(std::span<const std::vector<vec2>> outlines, float bottom, float top,
                                     std::span<const Prism> cuts);

}  // namespace diorama
