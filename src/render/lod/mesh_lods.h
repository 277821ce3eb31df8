// Levels of detail (LODs) for dense meshes, after Karis and others, "Nanite: A Deep Dive" (2021). It calls no
// OpenGL.
//
// Each step simplifies a group of triangles with the group's border locked. The next level is grouped
// differently, so no border stays locked. A view applies a step only together with all the steps that it
// builds on. It then draws the chunks that an applied step made and no applied step replaces. Those cover the
// surface exactly once, with no cracks.
#pragma once

#include <atomic>

#include "render/lod/simplify.h"
#include "render/mesh_layout.h"

namespace diorama {

struct LodStep {
    Aabb bounds;  ///< Bounds the triangles that the step replaces.
    LodError error;
    std::vector<std::uint32_t> builds_on;  ///< Earlier steps. 0 is the full mesh.
};

struct SurfaceLods {
    /// The first two entries are placeholders, for the full mesh and for `never_replaced`.
    std::vector<LodStep> steps{2};
    std::vector<Chunk> chunks;  ///< The surface's panels, then the chunks of all levels.
};

struct MeshLods {
    std::vector<std::uint32_t> indices;  ///< Appended after the indices of the `MeshLayout`.
    std::vector<SurfaceLods> surfaces;
};

/// Whether the surface has so many small triangles that LODs are worth making.
bool is_dense(const SurfaceLayout& surface);

/// `indices` and `surfaces` come from the model's `MeshLayout`. Stops early if the model is destroyed or
/// `cancelled` is set.
MeshLods build_lods(const std::weak_ptr<const Model>& model, std::span<const std::uint32_t> indices,
                    std::span<const SurfaceLayout* const> surfaces, const std::atomic<bool>& cancelled);

}  // namespace diorama
