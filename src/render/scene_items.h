// A frame's items, paired with their copies on the GPU.
#pragma once

#include "core/frame.h"
#include "render/lod/lod_choice.h"
#include "render/model_cache.h"

namespace diorama {

struct SceneItem {
    const DrawItem* item = nullptr;
    const GpuModel* bare = nullptr;  ///< The item's own model, which has its creases and lights.
    // What is drawn: the same, or the painted part.
    const GpuModel* gpu = bare;
    const Model* model = item->model.get();
    std::uint32_t part = item->part;
    Obb box;
    Aabb bounds;  ///< Around `box`.
    /// For each surface, its depth layer among coplanar ones. Empty if there are none.
    std::span<const std::uint8_t> layers;
    const GlTexture* bones = nullptr;       ///< Of its skin.
    std::optional<LodTolerance> tolerance;  ///< Set if it is drawn with levels of detail.

    /// To draw. With levels of detail they overlap, and `choice_for` picks among them.
    std::span<const Chunk> chunks_of(const GpuSurface& surface) const {
        return tolerance && surface.lods ? surface.lods->chunks : surface.chunks;
    }
    LodChoice choice_for(const GpuSurface& surface, const ViewSetup& view) const {
        return tolerance && surface.lods ? LodChoice(*surface.lods, *tolerance, *item, view) : LodChoice();
    }
    std::span<const GpuSurface> surfaces() const { return gpu->parts[part]; }
    /// What stands in for the colour of a surface's material, if anything does.
    std::optional<vec3> color_over(const GpuSurface& surface) const {
        return surface.is_paint ? surface.material->color : item->color;
    }
    /// Bounds in the model's frame, as a box in the world. Any piece of a skinned model may be anywhere in
    /// it.
    Obb place(const Aabb& unposed) const {
        const Aabb& local = item->skin ? item->skin->bounds : unposed;
        return {{item->pose.point(local.center() * item->scale), item->pose.rotation},
                glm::abs(local.size() * item->scale) * 0.5F};
    }
    /// Cofactors, not an inverse: they exist for a flat item too, and follow the winding of a mirrored one.
    vec3 normal_scale() const {
        const vec3 s = item->scale;
        return {s.y * s.z, s.z * s.x, s.x * s.y};
    }
    /// These two are for panels, and in the world.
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

/// What decides how an item blocks and reflects light. Work that is kept between frames is redone when these
/// change.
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

/// Has the items drawn with the levels of detail that are ready.
void use_lods(std::span<SceneItem> items, const LodTolerance& tolerance);

/// Notices when the fixed items change, and keeps what depends on them alone.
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

/// The least box with the axes of `box` that holds both.
Obb grown_to_hold(const Obb& box, const Obb& other);

/// Wide and flat: a ground plane or a slab, which says nothing of where the detail is.
bool is_ground(const SceneItem& entry);

/// Around the fixed items, in the frame `axes`. Ground and sky do not count.
Aabb fixed_bounds(std::span<const SceneItem> items, const quat& axes);

/// Calls `visit(triangle)` for each triangle of some chunks, in the frame that `to_frame` maps the world to.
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
