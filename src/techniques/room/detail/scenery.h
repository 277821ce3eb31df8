// Tells a building from the scenery around it: a sky box, a dome, a picture behind a window, a thick slab of
// ground, or the bounding cube of a level editor.
//
// Scenery is larger than the building, so it would otherwise be measured in its place. Nothing here depends
// on the up axis.
//
// Lengths are in the mesh's own unit.
//
//     const auto indices = without_scenery(mesh, 0);
//     if (indices) mesh.indices = *indices;
#pragma once

#include "techniques/room/survey.h"

namespace diorama::surveying {

/// The indices of the other triangles, or nothing if there is no scenery. What it surrounds must look like a
/// room whose ceiling is at least `least_ceiling` high, or a crate would turn its warehouse into a sky.
std::optional<std::vector<std::uint32_t>> without_scenery(MeshView mesh, float least_ceiling);

}  // namespace diorama::surveying
