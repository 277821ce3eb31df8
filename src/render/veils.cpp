#include "render/veils.h"

#include <algorithm>
#include <map>

namespace diorama {
namespace {

// Comparing all pairs is left to scenes with no more veils than this.
constexpr std::size_t max_veils_compared = 48;

// Whether a face of `a` parts it from `b`, with the eye on the side of `a`: 1; of `b`: -1; neither: 0.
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
void sort_back_to_front(std::vector<Veil>& veils, const ViewSetup& view) {
    std::stable_sort(veils.begin(), veils.end(), [&](const Veil& a, const Veil& b) {
        return view.distance_to(a.box) > view.distance_to(b.box);
    });
    if (veils.size() < 2 || veils.size() > max_veils_compared) return;
    std::vector<ScreenRect> rects;
    rects.reserve(veils.size());
    for (const Veil& veil : veils) rects.push_back(view.rect_around(veil.box));
    std::vector<Veil> sorted;
    std::vector<bool> taken(veils.size());
    const auto take = [&](const auto& self, std::size_t i) -> void {
        taken[i] = true;
        for (std::size_t j = 0; j < veils.size(); ++j) {
            const ScreenRect both = overlap_of(rects[i], rects[j]);
            if (!taken[j] && !both.empty() && may_cover(veils[i].box, veils[j].box, view.camera))
                self(self, j);
        }
        sorted.push_back(std::move(veils[i]));
    };
    for (std::size_t i = 0; i < veils.size(); ++i) {
        if (!taken[i]) take(take, i);
    }
    veils = std::move(sorted);
}

}  // namespace

std::vector<Veil> find_veils(std::span<const SceneItem* const> seen, const ViewSetup& view,
                             const SurfacePainter& painter) {
    std::vector<Veil> veils;
    std::map<ObjectId, std::size_t> faded_objects;
    for (const SceneItem* entry : seen) {
        const DrawItem& item = *entry->item;
        if (item.opacity < 1) {
            const auto [known, is_new] = faded_objects.try_emplace(item.object, veils.size());
            if (is_new || !item.object) {
                known->second = veils.size();
                veils.push_back({Veil::Kind::faded, {}, entry->box});
            }
            Veil& veil = veils[known->second];
            veil.box = grown_to_hold(veil.box, entry->box);
            for (const GpuSurface& surface : entry->surfaces()) veil.surfaces.emplace_back(*entry, surface);
            continue;
        }
        for (const GpuSurface& surface : entry->surfaces()) {
            const bool glass = surface.opacity < 1;
            if (glass || has_alpha_texture(surface) || painter.cut_by_hole(*entry)) {
                veils.push_back({glass ? Veil::Kind::glass : Veil::Kind::fringe,
                                 {{*entry, surface}},
                                 entry->place(surface.bounds)});
            }
        }
    }
    sort_back_to_front(veils, view);
    return veils;
}

}  // namespace diorama
