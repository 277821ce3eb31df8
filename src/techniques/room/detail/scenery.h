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

/// The indices of the mesh without its scenery, or nothing if it has none. The enclosed part must look like a
/// room with a ceiling of at least `least_ceiling`. Otherwise a warehouse around a crate would count as sky.
std::optional<std::vector<std::uint32_t>> without_scenery(MeshView mesh, float least_ceiling);

}  // namespace diorama::surveying
