// Tells the surface that an item is to rest on from the things that are in its way.
//
// A bump in a scanned floor lifts an item, but a step or a rug pushes it aside. What differs is that the
// bump is joined to the aimed point by faces that all look the same way. The aimed point is the origin.
//
// Lengths are metres. Normals have unit length and face whoever aims; winding does not matter.
//
//     const SurfacePatch patch = read_patch(hit_normal, solids);
//     const std::size_t surface_count = partition_surface(solids, patch.normal, 20);
#pragma once

#include "techniques/placement/solids.h"

namespace diorama {

struct SurfacePatch {
    vec3 normal = world_up;  ///< Where it is not flat, the mean of the faces near the aim.
    bool flat = true;        ///< Modelled as a plane, and not scanned or curved.
};

/// In metres: how far around the aim `read_patch` looks.
inline constexpr float patch_radius = 0.15F;

SurfacePatch read_patch(vec3 hit_normal, std::span<const Solid> solids);

/// Moves the solids of the surface to the front, and counts them: those that hold the aim or lie in its
/// plane, and the triangles joined to these whose normals are within `max_degrees` of the patch's.
std::size_t partition_surface(std::vector<Solid>& solids, vec3 normal, float max_degrees);

}  // namespace diorama
