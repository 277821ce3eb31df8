#include "render/draw_order.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>

#include "render/color.h"

namespace diorama {
namespace {

constexpr std::size_t most_without_prepass = 4;
// On screen. For a smaller panel, a separate draw call or rasterising it as an occluder costs more than it
// saves.
constexpr float least_lone_pixels = 2500;
constexpr float least_occluder_pixels = 64;
// In square metres.
constexpr float least_occluder_area = 0.1F;
constexpr float least_floor_area = 4;
// Drawing this many hidden triangles costs less than ending a draw and starting another.
constexpr std::uint32_t most_indices_bridged = 3 * 48;

bool is_screen(const SurfaceRef& ref) {
    constexpr float least_length = 1.2F;
    constexpr float least_facet = 0.03F;  // Square metres.
    const float scale = max_component(glm::abs(ref.entry->item->scale));
    return max_component(ref.entry->bounds.size()) > least_length && !has_alpha_texture(*ref.surface) &&
           ref.surface->facet_area * scale * scale > least_facet;
}

// Nearest first.
std::vector<const SceneItem*> items_in_view(std::span<const SceneItem> items, const BoxBatch& boxes,
                                            const ViewSetup& view, const SurfacePainter& painter) {
    std::vector<std::pair<float, const SceneItem*>> seen;
    const BoxSet in_frustum = find_on_screen(Frustum(view.camera), boxes);
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (!in_frustum.contains(i)) continue;
        const SceneItem& entry = items[i];
        if (entry.item->opacity <= 0 || entry.item->holds_eye(view.camera.pose.position)) continue;
        if (painter.may_see(entry)) seen.emplace_back(view.distance_to(entry.box), &entry);
    }
    std::ranges::sort(seen);
    std::vector<const SceneItem*> sorted(seen.size());
    std::ranges::transform(seen, sorted.begin(), [](const auto& pair) { return pair.second; });
    return sorted;
}

// With more draws than this they are sorted by distance alone, not pair by pair.
constexpr std::size_t max_draws_compared = 48;

// If a face of `a` separates it from `b`: 1 with the eye on the side of `a`, -1 on that of `b`. Else 0.
int nearer_by_faces_of(const Obb& a, const Obb& b, const Camera& camera) {
    constexpr float touching = 1e-3F;
    const mat3 axes = glm::mat3_cast(a.pose.rotation);
    for (int i = 0; i < 3; ++i) {
        const float apart = glm::dot(b.pose.position - a.pose.position, axes[i]);
        if (std::abs(apart) + touching < a.half_size[i] + b.extent_along(axes[i])) continue;
        const vec3 toward_b = apart > 0 ? axes[i] : -axes[i];
        const float eye_side =
            camera.lens.orthographic()
                ? -glm::dot(camera.pose.forward(), toward_b)
                : glm::dot(camera.pose.position - a.pose.position, toward_b) - a.half_size[i];
        return eye_side < 0 ? 1 : -1;
    }
    return 0;
}

bool may_cover(const Obb& a, const Obb& b, const Camera& camera) {
    const int verdict = nearer_by_faces_of(a, b, camera);
    return verdict != 0 ? verdict > 0 : nearer_by_faces_of(b, a, camera) < 0;
}

// Distance alone misjudges a small thing beside a long pane, so a plane between two boxes overrules it.
void sort_back_to_front(std::vector<TransparentDraw>& draws, const ViewSetup& view) {
    std::ranges::stable_sort(draws, std::greater(),
                             [&](const TransparentDraw& draw) { return view.distance_to(draw.box); });
    if (draws.size() < 2 || draws.size() > max_draws_compared) return;
    std::vector<ScreenRect> rects;
    rects.reserve(draws.size());
    for (const TransparentDraw& draw : draws) rects.push_back(view.rect_around(draw.box));
    std::vector<TransparentDraw> sorted;
    std::vector<bool> taken(draws.size());
    const auto take = [&](const auto& self, std::size_t i) -> void {
        taken[i] = true;
        for (std::size_t j = 0; j < draws.size(); ++j) {
            const ScreenRect both = overlap_of(rects[i], rects[j]);
            if (!taken[j] && !both.empty() && may_cover(draws[i].box, draws[j].box, view.camera))
                self(self, j);
        }
        sorted.push_back(std::move(draws[i]));
    };
    for (std::size_t i = 0; i < draws.size(); ++i) {
        if (!taken[i]) take(take, i);
    }
    draws = std::move(sorted);
}

std::vector<TransparentDraw> find_transparent_draws(std::span<const SceneItem* const> seen,
                                                    const ViewSetup& view, const SurfacePainter& painter) {
    std::vector<TransparentDraw> draws;
    std::map<ObjectId, std::size_t> faded_objects;
    constexpr ObjectId all_occluders{~0U, ~0U};
    for (const SceneItem* entry : seen) {
        const DrawItem& item = *entry->item;
        if (item.opacity < 1) {
            const auto [known, is_new] =
                faded_objects.try_emplace(item.faded_occluder ? all_occluders : item.object, draws.size());
            if (is_new || (!item.object && !item.faded_occluder)) {
                known->second = draws.size();
                draws.push_back({TransparentDraw::Kind::faded, {}, entry->box});
            }
            TransparentDraw& draw = draws[known->second];
            draw.box = grown_to_hold(draw.box, entry->box);
            for (const GpuSurface& surface : entry->surfaces()) draw.surfaces.emplace_back(*entry, surface);
            continue;
        }
        for (const GpuSurface& surface : entry->surfaces()) {
            const bool glass = surface.opacity < 1;
            if (glass || has_alpha_texture(surface) || painter.cut_by_hole(*entry)) {
                draws.push_back({glass ? TransparentDraw::Kind::glass : TransparentDraw::Kind::fringe,
                                 {{*entry, surface}},
                                 entry->place(surface.bounds)});
            }
        }
    }
    sort_back_to_front(draws, view);
    return draws;
}

class SolidSorter {
public:
    SolidSorter(const ViewSetup& view, const SurfacePainter& painter, SoftwareOptions software)
        : view_(view), painter_(painter), software_(software) {
        const ivec2 size = view.pixels_of(view.rect)[1];
        view_pixels_ = static_cast<float>(size.x) * static_cast<float>(size.y);
        if (software.occlusion) hidden_.emplace(view);
    }

    bool hides(const Obb& box) const { return hidden_ && hidden_->hides(box); }

    /// Adds the item as an occluder for later ones. Returns false if it is occluded itself.
    bool occlude_with(const SceneItem& entry) {
        if (!hidden_) return true;
        if (hidden_->hides(entry.box)) return false;
        if (!entry.item->fixed) return true;
        std::vector<std::pair<float, const Chunk*>> panels;
        for (const GpuSurface& surface : entry.surfaces()) {
            if (!painter_.is_opaque(entry, surface)) continue;
            for (const Chunk& chunk : surface.chunks) {
                if (!chunk.normal || entry.area_of(chunk) < least_occluder_area) continue;
                const Obb box = entry.place(chunk.bounds);
                if (view_.may_see(box) && pixels_of(entry, chunk, box) > least_occluder_pixels)
                    panels.emplace_back(view_.distance_to(box), &chunk);
            }
        }
        std::ranges::sort(panels);
        for (const auto& [distance, chunk] : panels) {
            if (!hidden_->hides(entry.place(chunk->bounds)))
                for_each_triangle(entry, {chunk, 1}, mat4(1),
                                  [&](const Triangle& triangle) { hidden_->add(triangle); });
        }
        return true;
    }

    void add(const SceneItem& entry) {
        if (hides(entry.box)) return;
        const std::size_t before = order_.solid.size() + panels_.size();
        for (const GpuSurface& surface : entry.surfaces()) {
            if (surface.opacity >= 1) add(entry, surface);
        }
        if (order_.solid.size() + panels_.size() > before) order_.shown.push_back(&entry);
    }

    DrawOrder finish() && {
        std::ranges::stable_sort(panels_, {}, &RankedPanel::rank);
        for (const RankedPanel& ranked : panels_) order_.panels.push_back(ranked.panel);
        const auto needs_depth = [&](const SurfaceRef& ref) {
            return is_screen(ref) && !(hidden_ && painter_.is_opaque(*ref.entry, *ref.surface));
        };
        if (order_.solid.size() > most_without_prepass) {
            std::stable_partition(order_.solid.begin(), order_.solid.end(), std::not_fn(is_screen));
            std::ranges::copy_if(order_.solid, std::back_inserter(order_.depth_prepass), needs_depth);
            for (const LonePanel& panel : order_.panels) {
                if (needs_depth(panel.surface)) order_.depth_prepass.push_back(panel.surface);
            }
        }
        order_.sky = hidden_ ? hidden_->uncovered() : view_.rect;
        order_.occlusion = std::move(hidden_);
        return std::move(order_);
    }

private:
    struct RankedPanel {
        std::pair<bool, float> rank;
        LonePanel panel;
    };

    // As if all of it faced the eye from its nearest point.
    float pixels_of(const SceneItem& entry, const Chunk& chunk, const Obb& box) const {
        const float pixel = view_.pixel_size_at(std::max(view_.distance_to(box), 0.1F));
        return std::min(entry.area_of(chunk) / (pixel * pixel), view_pixels_);
    }

    void add(const SceneItem& entry, const GpuSurface& surface) {
        bool extends_last = false;
        const auto before = std::ssize(order_.solid);
        const LodChoice choice = entry.choice_for(surface, view_);
        for (const Chunk& chunk : entry.chunks_of(surface)) {
            if (!choice.picks(chunk)) continue;
            const Obb box = entry.place(chunk.bounds);
            if (software_.lone_panels && chunk.normal && entry.item->fixed &&
                pixels_of(entry, chunk, box) > least_lone_pixels) {
                if (view_.may_see(box)) add_lone_panel({entry, surface, {&chunk, 1}}, box);
                extends_last = false;
                continue;
            }
            if (!view_.may_see(box) || hides(box)) continue;
            if (extends_last) {
                std::span<const Chunk>& run = order_.solid.back().chunks;
                extends_last = chunk.first_index - run.back().first_index - run.back().index_count <=
                               most_indices_bridged;
                if (extends_last) run = {run.data(), &chunk + 1};
            }
            if (!extends_last) order_.solid.emplace_back(entry, surface, std::span(&chunk, 1));
            extends_last = true;
        }
        if (!entry.tolerance) return;
        // A scan is one surface with its furniture, which would otherwise be shaded over its walls.
        std::ranges::stable_sort(
            order_.solid.begin() + before, order_.solid.end(), {},
            [&](const SurfaceRef& run) { return view_.distance_to(entry.place(run.chunks[0].bounds)); });
    }

    void add_lone_panel(const SurfaceRef& ref, const Obb& box) {
        const Chunk& chunk = ref.chunks[0];
        ScreenRect rect = hidden_ ? no_rect : view_.rect;
        if (hidden_ && !hidden_->hides(box)) {
            for_each_triangle(*ref.entry, ref.chunks, mat4(1), [&](const Triangle& triangle) {
                rect = joined(rect, hidden_->showing(triangle));
            });
        }
        if (rect.empty()) return;
        // Floors and ceilings run on behind walls, but seldom hide one, so they go last.
        const bool is_floor =
            std::abs(ref.entry->normal_of(chunk).y) > 0.99F && ref.entry->area_of(chunk) > least_floor_area;
        const float distance =
            is_floor ? std::abs(box.pose.position.y - view_.camera.pose.position.y) : view_.distance_to(box);
        panels_.push_back({{is_floor, distance}, {ref, rect}});
    }

    const ViewSetup& view_;
    const SurfacePainter& painter_;
    SoftwareOptions software_;
    float view_pixels_ = 0;
    std::optional<OcclusionBuffer> hidden_;
    std::vector<RankedPanel> panels_;
    DrawOrder order_;
};

}  // namespace

DrawOrder order_for_view(std::span<const SceneItem> items, const BoxBatch& boxes, const ViewSetup& view,
                         const SurfacePainter& painter, SoftwareOptions software) {
    const std::vector<const SceneItem*> seen = items_in_view(items, boxes, view, painter);
    SolidSorter sorter(view, painter, software);
    std::vector<const SceneItem*> solid;
    std::vector<SurfaceRef> outlined;
    for (const SceneItem* entry : seen) {
        if (entry->item->opacity < 1) continue;
        if (entry->item->silhouette.a <= 0) {
            if (sorter.occlude_with(*entry)) solid.push_back(entry);
            continue;
        }
        for (const GpuSurface& surface : entry->surfaces()) {
            if (surface.opacity >= 1) outlined.emplace_back(*entry, surface);
        }
    }
    for (const SceneItem* entry : solid) sorter.add(*entry);
    std::vector<TransparentDraw> draws = find_transparent_draws(seen, view, painter);
    std::erase_if(draws, [&](const TransparentDraw& draw) { return sorter.hides(draw.box); });

    DrawOrder order = std::move(sorter).finish();
    order.outlined = std::move(outlined);
    order.transparent = std::move(draws);
    return order;
}

}  // namespace diorama
