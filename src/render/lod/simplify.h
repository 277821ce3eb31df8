// Simplifies one group of triangles with meshoptimizer, and measures how different it then looks.
#pragma once

#include <array>
#include <span>

#include "core/model.h"

namespace diorama {

/// How far simplified triangles deviate from the full mesh, in the model's unit.
struct LodError {
    float distance = 0;
    /// The error including shifts in texture, colours and shading. At least `distance`.
    float visible = 0;
};

struct LodTriangle {
    std::array<std::uint32_t, 3> corners{};
    std::uint32_t made_by = 0;  ///< As in `Chunk`.
    /// The witnesses are the original vertices that this triangle fits worst. The next step is measured
    /// against them, so errors need not be summed across steps.
    std::uint32_t witness_count = 0;
    std::array<std::uint32_t, 7> witnesses{};
};

struct SimplifiedGroup {
    std::vector<LodTriangle> triangles;
    LodError error;
    Aabb bounds;  ///< Bounds the group before simplification.
};

/// The cosine of the angle between a triangle's face normal and its mean vertex normal.
float facing_of(const Model& model, const std::array<std::uint32_t, 3>& corners);

/// Simplifies to a quarter of the triangles, or until the mean error reaches `allowance`. No vertex is off by
/// more than twice `allowance`. The group's border is locked, so it meets its neighbours at any level. Unset
/// if too few triangles can be removed.
std::optional<SimplifiedGroup> simplify_group(const Model& model, const Material& material,
                                              std::span<const LodTriangle> triangles, float allowance);

}  // namespace diorama
