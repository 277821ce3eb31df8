// Finds the connected components of a triangle mesh.
//
//     for (const std::vector<std::uint32_t>& shell : connected_sets(mesh, triangles)) use(shell);
#pragma once

#include <vector>

#include "techniques/geometry/mesh_view.h"

namespace diorama {

/// New indices in which vertices within about 0.05 mm of each other are merged.
std::vector<std::uint32_t> welded_indices(MeshView mesh);

/// Groups the triangles of a welded mesh that share an edge; with `coplanar`, only those in the same plane.
/// Solids that share an edge stay separate if the file lists them one after another. `triangles` must be
/// sorted.
std::vector<std::vector<std::uint32_t>> connected_sets(MeshView mesh,
                                                       std::span<const std::uint32_t> triangles,
                                                       bool coplanar = false);

/// Zero for a triangle with no area.
inline vec3 unit_normal_of(const Triangle& triangle) {
    const vec3 normal = triangle.area_normal();
    const float length = glm::length(normal);
    return length > 0 ? normal / length : vec3(0);
}

inline float surface_of(const Triangle& triangle) {
    return glm::length(triangle.area_normal()) / 2;
}

}  // namespace diorama
