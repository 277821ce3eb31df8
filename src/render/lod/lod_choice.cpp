#include "render/lod/lod_choice.h"

#include <algorithm>

namespace diorama {

LodChoice::LodChoice(const MeshLods* lods, const LodTolerance& tolerance, const DrawItem& item,
                     const ViewSetup& view)
    : lods_(lods) {
    if (!lods) return;
    scale_ = item.scale;
    eye_ = item.pose.local_point(view.camera.pose.position);
    most_distance_ = tolerance.metres;
    most_visible_ = tolerance.pixels * view.pixel_size_at(0);
    most_visible_per_metre_ = tolerance.pixels * view.pixel_size_at(1) - most_visible_;
    // Deeper in a tunnel the openings are small, and their walls would be drawn whole again and again.
    if (view.depth > 1) return;
    constexpr float margin = 0.05F;
    for (const DrawOpening& drawn : tolerance.openings) {
        const Obb box = drawn.opening.box();
        if (view.may_see(box)) kept_whole_.push_back((inverse(item.pose) * box).bounds().grown(margin));
    }
}

// Whatever allows a step allows those that it builds on, rounding included. Otherwise a chunk could be
// missed.
bool LodChoice::allows(const LodError& error) const {
    const float scale = max_component(glm::abs(scale_));
    if (error.distance * scale > most_distance_) return false;
    const vec3 low = error.bounds.min * scale_;
    const vec3 high = error.bounds.max * scale_;
    const Aabb bounds{glm::min(low, high), glm::max(low, high)};
    const float distance = glm::length(glm::max(glm::max(bounds.min - eye_, eye_ - bounds.max), 0.0F));
    return error.visible * scale <= most_visible_ + most_visible_per_metre_ * distance &&
           std::ranges::none_of(kept_whole_, [&](const Aabb& kept) { return kept.overlaps(bounds); });
}

}  // namespace diorama
