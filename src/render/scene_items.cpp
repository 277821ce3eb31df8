#include "render/scene_items.h"

#include <algorithm>

#include "render/coplanar.h"

namespace diorama {
namespace {

bool is_wide_and_flat(const Aabb& bounds) {
    const vec3 size = bounds.size();
    const float width = std::min(size.x, size.z);
    return width > 15 && size.y < 0.05F * width;
}

}  // namespace

std::vector<SceneItem> gather_items(std::span<const DrawItem> drawn, ModelCache& models) {
    std::vector<SceneItem> items;
    items.reserve(drawn.size());
    for (const DrawItem& item : drawn) {
        if (!item.model || item.part >= item.model->parts.size()) continue;
        const Aabb& bounds = item.model->parts[item.part].bounds;
        if (bounds.empty()) continue;
        const bool same_model = !items.empty() && items.back().item->model == item.model;
        SceneItem entry{&item, same_model ? items.back().bare : &models.get(item.model)};
        if (item.finish) {
            const ModelPtr& painted = models.painted(item);
            entry = {&item, entry.bare, &models.get(painted), painted.get(), 0};
        }
        if (item.skin) entry.bones = &models.get(item.model, item.skin);
        entry.box = entry.place(bounds);
        entry.bounds = entry.box.bounds();
        items.push_back(entry);
    }
    return items;
}

void use_lods(std::span<SceneItem> items, const LodTolerance& tolerance) {
    for (SceneItem& entry : items) {
        const auto has_lods = [](const GpuSurface& surface) { return surface.lods.has_value(); };
        if (!entry.bones && std::ranges::any_of(entry.surfaces(), has_lods)) entry.tolerance = tolerance;
    }
}

void FixedItems::update(std::span<SceneItem> items) {
    std::vector<CasterKey> keys;
    keys.reserve(keys_.size());
    for (const SceneItem& entry : items) {
        if (entry.item->fixed) keys.push_back(CasterKey::of(entry));
    }
    if (keys != keys_) {
        keys_ = std::move(keys);
        layers_ = find_layers(items);
        ++revision_;
    }
    std::size_t next = 0;
    for (SceneItem& entry : items) {
        if (!entry.item->fixed) continue;
        entry.layers = std::span(layers_).subspan(next, entry.surfaces().size());
        next += entry.layers.size();
    }
}

Obb grown_to_hold(const Obb& box, const Obb& other) {
    Aabb local = (inverse(box.pose) * other).bounds();
    local.add(Aabb::around(vec3(0), box.half_size));
    return box.pose * Obb::of(local);
}

bool is_ground(const SceneItem& entry) {
    return is_wide_and_flat(entry.bounds) && entry.item->model->parts[entry.item->part].index_count <= 36;
}

Aabb fixed_bounds(std::span<const SceneItem> items, const quat& axes) {
    const Pose to_axes = inverse(Pose{vec3(0), axes});
    Aabb bounds;
    for (const SceneItem& entry : items) {
        if (!entry.item->fixed || is_ground(entry)) continue;
        // Turning the box of a building that stands askew would make it far too large.
        for (const GpuSurface& surface : entry.surfaces()) {
            if (surface.is_sky) continue;
            for (const Chunk& chunk : surface.chunks) {
                const Aabb box = (to_axes * entry.place(chunk.bounds)).bounds();
                if (!chunk.normal || !is_wide_and_flat(box)) bounds.add(box);
            }
        }
    }
    return bounds;
}

}  // namespace diorama
