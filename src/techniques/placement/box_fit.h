// Fits collision boxes to a mesh, for an item that has none of its own.
//
// Boxes are in the mesh's own frame and unit. Any winding works; +Y is up, and the underside may be open.
//
//     const std::vector<Obb> boxes = fit_boxes({positions, indices}, 8);
#pragma once

#include <vector>

#include "techniques/geometry/mesh_view.h"

namespace diorama {

// Both functions skip triangles that are not finite, and treat a `most_boxes` of 0 as 1.

/// Returns up to `most_boxes` axis-aligned boxes, largest first. Together they contain every triangle and
/// have the same bounds as the mesh. A box is split only if that frees a good part of the volume, so a table
/// keeps the space under its top and a closed cupboard stays one box. A box may be flat.
std::vector<Obb> fit_boxes(MeshView mesh, std::size_t most_boxes);

/// One tight box around each mesh, with the rotation `axes`. If there are more than `most_boxes` meshes, each
/// of the smallest is merged into the box that grows least.
std::vector<Obb> box_each_mesh(std::span<const MeshView> meshes, quat axes, std::size_t most_boxes);

}  // namespace diorama
