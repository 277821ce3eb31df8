// Sorts a model's triangles into the chunks in which they are culled and drawn. It calls no OpenGL.
#pragma once

#include <optional>

#include "core/model.h"

namespace diorama {

inline constexpr std::uint32_t never_replaced = 1;

/// A short run of a surface's triangles. Chunks allow culling even if a room is one mesh.
struct Chunk {
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    Aabb bounds;
    float area = 0;
    float largest_facet = 0;  ///< The area of the largest triangle.
    /// Set for a *panel*: large triangles in one plane, such as one side of a wall.
    std::optional<vec3> normal;
    bool shaded_flat = false;  ///< For a panel: all its vertex normals equal `normal`.
    /// Bounds the closed shells that its triangles belong to, if they all belong to one. See shells.h.
    Aabb shells;
    /// Indices into `SurfaceLods::steps`: the simplification step that made the chunk, and the one that
    /// replaces it.
    std::uint32_t made_by = 0;
    std::uint32_t replaced_by = never_replaced;
};

struct SurfaceLayout {
    const Material* material = nullptr;
    std::vector<Chunk> chunks;  ///< Their index ranges are consecutive.
    Aabb bounds;
    float area = 0;
    float facet_area = 0;  ///< The mean triangle area.
    /// The opacity of one side. The two sides of a pane together have the material's opacity.
    float opacity = 1;
    bool is_scan = false;  ///< As large as a room, and made of small triangles.
    bool is_sky = false;   ///< A sky box, a dome or a painted view. It neither receives nor blocks light.
};

struct MeshLayout {
    /// Wound like their normals, so that gl_FrontFacing says whether a normal points at the viewer.
    std::vector<std::uint32_t> indices;
    std::vector<std::vector<SurfaceLayout>> parts;
};

MeshLayout lay_out_mesh(const Model& model);

}  // namespace diorama
