// A frame's items, paired with their copies on the GPU.
#pragma once

#include "core/frame.h"
#include "render/lod/lod_choice.h"
#include "render/model_cache.h"

namespace diorama {

struct SceneItem {
    const DrawItem* item = nullptr;
    const GpuModel* bare = nullptr;  ///< The unpainted model, which holds the creases and lights.
    // `gpu`, `model` and `part` are what is drawn: the item's own model, or its painted part.
    const GpuModel* gpu = bare;
    const Model* model = item->model.get();
    std::uint32_t part = item->part;
    Obb box;
    Aabb bounds;  ///< The AABB of `box`.
    /// For each surface, its depth layer (see coplanar.h). Empty if the item has no layers.
    std::span<const std::uint8_t> layers;
    const GlTexture* bones = nullptr;       ///< The skin's bone matrices.
    std::optional<LodTolerance> tolerance;  ///< Set if it is drawn with levels of detail.

    /// The chunks to draw. With LODs they overlap, and `choice_for` picks among them.
    std::span<const Chunk> chunks_of(const GpuSurface& surface) const {
        return tolerance && surface.lods ? surface.lods->chunks : surface.chunks;
    }
    LodChoice choice_for(const GpuSurface& surface, const ViewSetup& view) const {
        return tolerance && surface.lods ? LodChoice(*surface.lods, *tolerance, *item, view) : LodChoice();
    }
    std::span<const GpuSurface> surfaces() const { return gpu->parts[part]; }
    /// The colour that replaces the surface's material colour, if any.
    std::optional<vec3> color_over(const GpuSurface& surface) const {
        return surface.is_paint ? surface.material->color : item->color;
    }
    /// Transforms model-space bounds to a world-space OBB. For a skinned model, returns the whole model's
    /// box, since any piece may be anywhere in it.
    Obb place(const Aabb& unposed) const {
        const Aabb& local = item->skin ? item->skin->bounds : unposed;
        return {{item->pose.point(local.center() * item->scale), item->pose.rotation},
                glm::abs(local.size() * item->scale) * 0.5F};
    }
    /// The scale to apply to normals. Cofactors, unlike an inverse, also exist for a flat item, and follow
    /// the winding of a mirrored one.
    vec3 normal_scale() const {
        const vec3 s = item->scale;
        return {s.y * s.z, s.z * s.x, s.x * s.y};
    }
    /// A panel's area and normal, in world space.
    float area_of(const Chunk& panel) const {
        return panel.area * glm::length(normal_scale() * panel.normal.value_or(vec3(0)));
    }
    vec3 normal_of(const Chunk& panel) const {
        return item->pose.direction(glm::normalize(normal_scale() * panel.normal.value_or(world_up)));
    }
};

/// A run of the chunks of one surface of an item.
struct SurfaceRef {
    const SceneItem* entry;
    const GpuSurface* surface;
    std::span<const Chunk> chunks;

    SurfaceRef(const SceneItem& owner, const GpuSurface& whole)
        : SurfaceRef(owner, whole, owner.chunks_of(whole)) {}
    SurfaceRef(const SceneItem& owner, const GpuSurface& whole, std::span<const Chunk> run)
        : entry(&owner), surface(&whole), chunks(run) {}

    int layer() const {
        return entry->layers.empty() ? 0 : entry->layers[surface - entry->surfaces().data()];
    }
};

/// Everything that decides how an item blocks and reflects light. Cached lighting is redone when it changes.
struct CasterKey {
    std::uint64_t model = 0;
    std::uint32_t part = 0;
    Pose pose;
    vec3 scale{1};
    bool casts_shadow = false;
    bool cut_by_cutaway = false;
    std::optional<vec3> color;
    std::shared_ptr<const Skin> skin;
    bool simplified = false;

    static CasterKey of(const SceneItem& entry) {
        const DrawItem& item = *entry.item;
        return {entry.gpu->serial, item.part,         item.pose,
                item.scale,        item.casts_shadow, item.cut_by_cutaway,
                item.color,        item.skin,         entry.tolerance.has_value()};
    }
    bool operator==(const CasterKey&) const = default;
};

std::vector<SceneItem> gather_items(std::span<const DrawItem> drawn, ModelCache& models);

/// Makes the items use whichever LODs are ready.
void use_lods(std::span<SceneItem> items, const LodTolerance& tolerance);

/// Detects changes to the fixed items, and caches the data that depends only on them.
class FixedItems {
public:
    /// Also gives each item its `layers`.
    void update(std::span<SceneItem> items);
    std::uint64_t revision() const { return revision_; }

private:
    std::vector<CasterKey> keys_;
    std::vector<std::uint8_t> layers_;
    std::uint64_t revision_ = 0;
};

/// The smallest box with the axes of `box` that encloses both boxes.
Obb grown_to_hold(const Obb& box, const Obb& other);

/// Whether the item is wide and flat, like a ground plane or a slab. Such items do not indicate where the
/// detail is.
bool is_ground(const SceneItem& entry);

/// The AABB of the fixed items, in the space of `axes`. Ground and sky are excluded.
Aabb fixed_bounds(std::span<const SceneItem> items, const quat& axes);

/// Calls `visit(triangle)` for each triangle of the chunks, after applying `to_frame` to its world position.
template <typename Visit>
void for_each_triangle(const SceneItem& entry, std::span<const Chunk> chunks, const mat4& to_frame,
                       Visit&& visit) {
    const Model& model = *entry.model;
    const mat4 matrix = to_frame * to_matrix(entry.item->pose);
    const mat3 linear{vec3(matrix[0]) * entry.item->scale.x, vec3(matrix[1]) * entry.item->scale.y,
                      vec3(matrix[2]) * entry.item->scale.z};
    const auto corner = [&](std::uint32_t i) {
        return linear * model.positions[entry.gpu->indices[i]] + vec3(matrix[3]);
    };
    for (const Chunk& chunk : chunks) {
        for (std::uint32_t i = chunk.first_index; i < chunk.first_index + chunk.index_count; i += 3)
            visit(Triangle{corner(i), corner(i + 1), corner(i + 2)});
    }
}

}  // namespace diorama
