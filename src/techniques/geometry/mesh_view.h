// A non-owning view of an indexed triangle mesh. Any winding works, and every index must be in range.
//
//     const MeshView mesh{positions, indices};
//     for (std::size_t i = 0; i < mesh.triangle_count(); ++i) bounds.add(mesh.triangle(i).bounds());
#pragma once

#include <cstdint>
#include <span>

#include "techniques/geometry/shapes.h"

namespace diorama {

struct MeshView {
    std::span<const vec3> positions;
    std::span<const std::uint32_t> indices;  ///< Three for each triangle.

    std::size_t triangle_count() const { return indices.size() / 3; }
    Triangle triangle(std::size_t i) const {
        return {positions[indices[3 * i]], positions[indices[3 * i + 1]], positions[indices[3 * i + 2]]};
    }
};

}  // namespace diorama
