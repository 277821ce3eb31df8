// The fixed scene voxelised for the light bake: a grid of cells, with a wall wherever a triangle passes
// between the centres of two neighbours. A wall of zero thickness blocks light as well as a thick one, and
// stays thin.
#pragma once

#include <glm/gtc/type_precision.hpp>

#include "render/scene_items.h"

namespace diorama {

using glm::ivec3;

/// A cell's faces are numbered +X, -X, +Y, -Y, +Z, -Z.
inline constexpr int face_count = 6;

constexpr int face_of(int axis, bool negative) {
    return 2 * axis + (negative ? 1 : 0);
}

struct GridCell {
    glm::u8vec3 albedo{0};   ///< The colour of the cell's walls, in linear light.
    std::uint8_t walls = 0;  ///< A bit for each face.

    bool walled(int face) const { return ((walls >> face) & 1) != 0; }
};

struct LightGrid {
    Pose pose;  ///< At the centre of the first cell.
    float cell_size = 1;
    ivec3 size{1};
    std::vector<GridCell> cells{1};  ///< X varies fastest.

    /// Builds a grid of about `max_cells`, aligned with `axes`, with a border of open air around the items.
    static LightGrid around(std::span<const SceneItem> items, const quat& axes, int max_cells);

    ivec3 strides() const { return {1, size.x, size.x * size.y}; }
    int step_through(int face) const { return face % 2 == 0 ? strides()[face / 2] : -strides()[face / 2]; }
    int index(ivec3 cell) const { return cell.x + size.x * (cell.y + size.y * cell.z); }
    /// From world space to cell coordinates, in which cell centres are at whole numbers.
    mat4 from_world() const;
};

}  // namespace diorama
