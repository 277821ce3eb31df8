// Levels of detail for dense meshes, after Karis and others, "Nanite: A Deep Dive" (2021). It calls no
// OpenGL.
//
// Each step simplifies a group of triangles and leaves the group's border alone. The next level is grouped
// differently, so no border lasts. A step's error and bounds include those of the steps that it builds on.
// So a view can judge each chunk alone, and the chunks that it picks cover the surface once, with no cracks.
#pragma once

#include <atomic>
#include <cmath>
#include <map>

#include "render/lod/simplify.h"
#include "render/mesh_layout.h"

namespace diorama {

struct MeshLods {
    /// For each step. The first stands for the full mesh, and the second for `never_replaced`.
    std::vector<LodError> errors{{}, {{vec3(0), vec3(0)}, INFINITY, INFINITY}};
    std::vector<std::uint32_t> indices;  ///< They go on from those of the `MeshLayout`.
    /// For each dense surface, by its first index: its panels, and then the chunks of all levels.
    std::map<std::uint32_t, std::vector<Chunk>> chunks;
};

/// It has so many small triangles that levels of detail are worth making.
bool is_dense(const SurfaceLayout& surface);

/// `indices` and `surfaces` are of the model's layout. It gives up once the model is gone or `cancelled` is
/// set.
MeshLods build_lods(const std::weak_ptr<const Model>& model, std::span<const std::uint32_t> indices,
                    std::span<const SurfaceLayout* const> surfaces, const std::atomic<bool>& cancelled);

}  // namespace diorama
