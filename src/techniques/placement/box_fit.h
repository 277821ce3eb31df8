// The boxes that a mesh occupies, for an item that comes with none.
//
// Boxes are in the mesh's own frame and unit. Any winding works; +Y is up, and the underside may be open.
//
//     const std::vector<Obb> boxes = fit_boxes({positions, indices}, 8);
#pragma once

#include <vector>

#include "techniques/geometry/mesh_view.h"

namespace diorama {

// Both leave out triangles that are not finite, and take a `most_boxes` of 0 for 1.

/// At most `most_boxes` boxes along the mesh's axes, the largest first, that together hold every triangle and
/// whose bounds are the mesh's. Each frees a good part of the whole, so a table keeps the room under its
/// top, and a plain closed cupboard stays one box. A box may be flat.
std::vector<Obb> fit_boxes(MeshView mesh, std::size_t most_boxes);

/// One tight box with the rotation `axes` around each mesh. Past `most_boxes`, the smallest meshes each join
/// the box that grows least by it.
std::vector<Obb> box_each_mesh(std::span<const MeshView> meshes, quat axes, std::size_t most_boxes);

}  // namespace diorama
