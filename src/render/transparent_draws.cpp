#include "render/transparent_draws.h"

#include <algorithm>
#include <map>

namespace diorama {
namespace {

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
    std::stable_sort(draws.begin(), draws.end(), [&](const TransparentDraw& a, const TransparentDraw& b) {
        return view.distance_to(a.box) > view.distance_to(b.box);
    });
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

}  // namespace

std::vector<TransparentDraw> find_transparent_draws(std::span<const SceneItem* const> seen,
                                                    const ViewSetup& view, const SurfacePainter& painter) {
    std::vector<TransparentDraw> draws;
    std::map<ObjectId, std::size_t> faded_objects;
    for (const SceneItem* entry : seen) {
        const DrawItem& item = *entry->item;
        if (item.opacity < 1) {
            const auto [known, is_new] = faded_objects.try_emplace(item.object, draws.size());
            if (is_new || !item.object) {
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

}  // namespace diorama
