// Levels of detail for dense meshes, after Karis and others, "Nanite: A Deep Dive" (2021). It calls no
// OpenGL.
//
// Each step simplifies a group of triangles and leaves the group's border alone. The next level is grouped
// differently, so no border lasts. A view takes a step only with all the steps that it builds on, and draws
// the chunks that a taken step made and none replaces. Those cover the surface once, with no cracks.
#pragma once

#include <atomic>

#include "render/lod/simplify.h"
#include "render/mesh_layout.h"

namespace diorama {

struct LodStep {
    Aabb bounds;  ///< Of the triangles that it replaces.
    LodError error;
    std::vector<std::uint32_t> builds_on;  ///< Earlier steps. 0 is the full mesh.
};

struct SurfaceLods {
    /// The first two are no steps: they stand for the full mesh, and for `never_replaced`.
    std::vector<LodStep> steps{2};
    std::vector<Chunk> chunks;  ///< Its panels, and then those of all levels.
};

struct MeshLods {
    std::vector<std::uint32_t> indices;  ///< They go on from those of the `MeshLayout`.
    std::vector<SurfaceLods> surfaces;
};

/// It has so many small triangles that levels of detail are worth making.
bool is_dense(const SurfaceLayout& surface);

/// `indices` and `surfaces` are of the model's layout. It gives up once the model is gone or `cancelled` is
/// set.
MeshLods build_lods(const std::weak_ptr<const Model>& model, std::span<const std::uint32_t> indices,
                    std::span<const SurfaceLayout* const> surfaces, const std::atomic<bool>& cancelled);

}  // namespace diorama
