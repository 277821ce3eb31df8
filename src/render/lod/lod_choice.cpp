#include "render/lod/lod_choice.h"

#include <algorithm>
#include <cmath>

namespace diorama {

LodChoice::LodChoice(const SurfaceLods& lods, const LodTolerance& tolerance, const DrawItem& item,
                     const ViewSetup& view)
    : is_taken_(lods.steps.size()) {
    constexpr float opening_margin = 0.05F;
    std::vector<Aabb> kept_whole;
    for (const DrawOpening& drawn : tolerance.openings) {
        // Deeper in a tunnel the openings are small, and their walls would be drawn whole again and again.
        const Obb box = drawn.opening.box();
        if (view.depth <= 1 && view.may_see(box)) kept_whole.push_back(box.bounds().grown(opening_margin));
    }
    const float scale = max_component(glm::abs(item.scale));
    // To what the view sees of each step. Its own box would count what is beside the eye and behind it too.
    std::vector<float> distances(lods.steps.size(), INFINITY);
    is_taken_[0] = true;
    for (std::size_t i = never_replaced + 1; i < lods.steps.size(); ++i) {
        const LodStep& step = lods.steps[i];
        if (step.error.distance * scale > tolerance.metres ||
            !std::ranges::all_of(step.builds_on, [&](std::uint32_t earlier) { return is_taken_[earlier]; }))
            continue;
        const Obb box{{item.pose.point(step.bounds.center() * item.scale), item.pose.rotation},
                      glm::abs(step.bounds.size() * item.scale) * 0.5F};
        if (!view.may_see(box)) {
            is_taken_[i] = true;
            continue;
        }
        float nearest = INFINITY;
        for (const std::uint32_t earlier : step.builds_on)
            nearest = std::min(nearest, earlier == 0 ? 0 : distances[earlier]);
        distances[i] = std::max(std::max(view.distance_to(box), 0.0F), std::isfinite(nearest) ? nearest : 0);
        is_taken_[i] =
            step.error.visible * scale <= tolerance.pixels * view.pixel_size_at(distances[i]) &&
            std::ranges::none_of(kept_whole, [&](const Aabb& kept) { return kept.overlaps(box.bounds()); });
    }
}

}  // namespace diorama
