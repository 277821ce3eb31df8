#include "render/lod/mesh_lods.h"

#include <algorithm>
#include <cmath>

#include "core/tasks.h"

namespace diorama {
namespace {

constexpr std::size_t least_dense_triangles = 4096;
constexpr std::size_t most_in_group = 2048;
constexpr std::size_t least_worth_simplifying = 256;
constexpr std::size_t most_idle_levels = 4;

struct Placed {
    vec3 center;
    std::uint32_t triangle = 0;
};

// Cuts across the longest side, with `fraction` of the triangles before the cut.
void split_into_groups(std::span<Placed> all, float fraction, std::vector<std::span<Placed>>& groups) {
    if (all.size() <= most_in_group) return groups.push_back(all);
    Aabb bounds;
    for (const Placed& each : all) bounds.add(each.center);
    const vec3 size = bounds.size();
    const int axis = size.x == max_component(size) ? 0 : size.y >= size.z ? 1 : 2;
    const auto count = static_cast<std::size_t>(static_cast<float>(all.size()) * fraction);
    std::nth_element(all.begin(), all.begin() + static_cast<std::ptrdiff_t>(count), all.end(),
                     [axis](const Placed& a, const Placed& b) { return a.center[axis] < b.center[axis]; });
    split_into_groups(all.first(count), fraction, groups);
    split_into_groups(all.subspan(count), fraction, groups);
}

class LodBuilder {
public:
    LodBuilder(const std::weak_ptr<const Model>& model, std::span<const std::uint32_t> indices,
               const std::atomic<bool>& cancelled)
        : model_(model), indices_(indices), cancelled_(cancelled) {}

    MeshLods build(std::span<const SurfaceLayout* const> surfaces) && {
        for (const SurfaceLayout* surface : surfaces) {
            if (!add(*surface)) return {};
        }
        return std::move(lods_);
    }

private:
    // The model is held only for a moment at a time, so that closing a room frees it.
    ModelPtr hold() const { return cancelled_ ? nullptr : model_.lock(); }

    bool add(const SurfaceLayout& surface) {
        std::vector<Chunk>& chunks = lods_.surfaces.emplace_back().chunks;
        std::vector<LodTriangle> triangles;
        std::vector<float> facet_areas;
        const Chunk& last = surface.chunks.back();
        triangles.reserve((last.first_index + last.index_count - surface.chunks[0].first_index) / 3);
        for (const Chunk& chunk : surface.chunks) {
            if (chunk.normal) chunks.push_back(chunk);
            if (!chunk.normal) facet_areas.push_back(3 * chunk.area / static_cast<float>(chunk.index_count));
            for (std::uint32_t i = 0; !chunk.normal && i < chunk.index_count; i += 3) {
                const std::uint32_t* corner = &indices_[chunk.first_index + i];
                triangles.push_back({{corner[0], corner[1], corner[2]}});
            }
        }
        // The allowance starts well under the size of a usual triangle, and grows with each level.
        std::ranges::sort(facet_areas);
        float allowance = 0.2F * std::sqrt(2 * facet_areas[facet_areas.size() / 2]);
        for (std::size_t level = 0, idle = 0; !triangles.empty(); ++level, allowance *= 1.7F) {
            const std::size_t before = triangles.size();
            const bool is_last = before < least_worth_simplifying || idle == most_idle_levels;
            if (!add_level(triangles, level, is_last ? nullptr : surface.material, allowance, chunks))
                return false;
            idle = triangles.size() > before / 8 * 7 ? idle + 1 : 0;
        }
        return true;
    }

    /// Leaves the next level in `triangles`. Without a `material` there is none.
    bool add_level(std::vector<LodTriangle>& triangles, std::size_t level, const Material* material,
                   float allowance, std::vector<Chunk>& chunks) {
        std::vector<Placed> placed(triangles.size());
        if (const ModelPtr model = hold()) {
            for (std::uint32_t i = 0; i < placed.size(); ++i) {
                const auto& corners = triangles[i].corners;
                placed[i] = {model->positions[corners[0]] + model->positions[corners[1]] +
                                 model->positions[corners[2]],
                             i};
            }
        }
        // Cuts at the same places would keep the same borders, and leave them dense.
        constexpr std::array fractions{0.5F, 0.41F, 0.57F};
        std::vector<std::span<Placed>> groups;
        split_into_groups(placed, fractions[level % fractions.size()], groups);
        const auto members_of = [&](std::span<const Placed> group) {
            std::vector<LodTriangle> members;
            members.reserve(group.size());
            for (const Placed& each : group) members.push_back(triangles[each.triangle]);
            return members;
        };
        std::vector<std::optional<SimplifiedGroup>> results(groups.size());
        parallel_for(static_cast<int>(groups.size()), [&](int i) {
            // Back into the order in which they came, where neighbours follow one another.
            std::ranges::sort(groups[i], {}, &Placed::triangle);
            const ModelPtr model = hold();
            if (model && material)
                results[i] = simplify_group(*model, *material, members_of(groups[i]), allowance);
        });

        const ModelPtr model = hold();
        if (!model) return false;
        std::vector<LodTriangle> next;
        for (std::size_t i = 0; i < groups.size(); ++i) {
            const std::vector<LodTriangle> members = members_of(groups[i]);
            if (material && !results[i]) {
                next.insert(next.end(), members.begin(), members.end());
                continue;
            }
            const std::uint32_t step = material ? add_step(*results[i], members) : never_replaced;
            add_chunks(*model, members, step, chunks);
            if (!material) continue;
            for (LodTriangle& triangle : results[i]->triangles) triangle.made_by = step;
            next.insert(next.end(), results[i]->triangles.begin(), results[i]->triangles.end());
        }
        triangles = std::move(next);
        return true;
    }

    std::uint32_t add_step(const SimplifiedGroup& group, std::span<const LodTriangle> replaced) {
        std::vector<LodStep>& steps = lods_.surfaces.back().steps;
        LodStep step{group.bounds, group.error};
        for (const LodTriangle& triangle : replaced) {
            if (!step.builds_on.empty() && step.builds_on.back() == triangle.made_by) continue;
            step.builds_on.push_back(triangle.made_by);
            step.error.distance = std::max(step.error.distance, steps[triangle.made_by].error.distance);
            step.error.visible = std::max(step.error.visible, steps[triangle.made_by].error.visible);
        }
        steps.push_back(std::move(step));
        return static_cast<std::uint32_t>(steps.size() - 1);
    }

    void add_chunks(const Model& model, std::span<const LodTriangle> triangles, std::uint32_t replaced_by,
                    std::vector<Chunk>& chunks) {
        for (std::size_t i = 0; i < triangles.size(); ++i) {
            if (i == 0 || triangles[i].made_by != triangles[i - 1].made_by) {
                chunks.push_back(
                    {.first_index = static_cast<std::uint32_t>(indices_.size() + lods_.indices.size()),
                     .made_by = triangles[i].made_by,
                     .replaced_by = replaced_by});
            }
            chunks.back().index_count += 3;
            std::array corners = triangles[i].corners;
            // Wound like its normals, as in the layout.
            if (triangles[i].made_by != 0 && facing_of(model, corners) < 0) std::swap(corners[1], corners[2]);
            for (const std::uint32_t corner : corners) {
                lods_.indices.push_back(corner);
                chunks.back().bounds.add(model.positions[corner]);
            }
        }
    }

    const std::weak_ptr<const Model>& model_;
    std::span<const std::uint32_t> indices_;
    const std::atomic<bool>& cancelled_;
    MeshLods lods_;
};

}  // namespace

bool is_dense(const SurfaceLayout& surface) {
    std::size_t indices = 0;
    for (const Chunk& chunk : surface.chunks) indices += chunk.normal ? 0 : chunk.index_count;
    return indices >= 3 * least_dense_triangles;
}

MeshLods build_lods(const std::weak_ptr<const Model>& model, std::span<const std::uint32_t> indices,
                    std::span<const SurfaceLayout* const> surfaces, const std::atomic<bool>& cancelled) {
    return LodBuilder(model, indices, cancelled).build(surfaces);
}

}  // namespace diorama
