// Simplifies one group of triangles with meshoptimizer, and measures how different it then looks.
#pragma once

#include <array>
#include <span>

#include "core/model.h"

namespace diorama {

/// How far simplified triangles are from the full mesh. In the model's unit.
struct LodError {
    float distance = 0;
    /// The same with what moves in the texture, the colours and the shading. At least `distance`.
    float visible = 0;
};

struct LodTriangle {
    std::array<std::uint32_t, 3> corners{};
    std::uint32_t made_by = 0;  ///< As in `Chunk`.
    /// Of the full mesh's vertices that it stands for, those that it fits worst. The next step is measured
    /// against them, so that errors need not be added up.
    std::uint32_t witness_count = 0;
    std::array<std::uint32_t, 7> witnesses{};
};

struct SimplifiedGroup {
    std::vector<LodTriangle> triangles;
    LodError error;
    Aabb bounds;  ///< Of the group as it was.
};

/// The cosine between a triangle's own normal and those of its corners.
float facing_of(const Model& model, const std::array<std::uint32_t, 3>& corners);

/// To a quarter, or until the mean error reaches `allowance`. No vertex is off by more than twice that.
/// The group's border stays as it is, so it still meets its neighbours at any level.
/// Nothing if too few triangles can go.
std::optional<SimplifiedGroup> simplify_group(const Model& model, const Material& material,
                                              std::span<const LodTriangle> triangles, float allowance);

}  // namespace diorama
