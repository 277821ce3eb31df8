#include "modes/visibility/crowd.h"

#include <algorithm>
#include <random>

#include "core/primitives.h"

namespace diorama {

BoxBatch make_crowd(int count) {
    constexpr float boxes_per_square_metre = 1.6F;
    std::mt19937 engine(1);
    // The same on every standard library, which `uniform_real_distribution` is not.
    const auto between = [&](float low, float high) {
        return glm::mix(low, high, static_cast<float>(engine() >> 8U) / (1U << 24U));
    };
    const float reach = std::sqrt(static_cast<float>(count) / boxes_per_square_metre) / 2;
    BoxBatch crowd;
    for (int i = 0; i < count; ++i) {
        const vec3 center{between(-reach, reach), between(0.3F, 3), between(-reach, reach)};
        const vec3 turn{between(-3.14F, 3.14F), between(-0.5F, 0.5F), between(-0.5F, 0.5F)};
        vec3 half_size{between(0.08F, 0.3F), between(0.08F, 0.3F), between(0.08F, 0.3F)};
        if (i % 25 == 0) half_size = {0.06F, 0.06F, between(2, 8)};
        crowd.add({{center, yaw_pitch_roll(turn.x, turn.y, turn.z)}, half_size});
    }
    return crowd;
}

const Scores& CrowdScorer::latest(const Viewers& viewers, const BoxBatch& crowd) {
    using namespace std::chrono_literals;
    if (!latest_) latest_ = compare_methods(viewers, crowd);
    const auto now = std::chrono::steady_clock::now();
    if (next_.ready()) {
        latest_ = next_.take();
        rests_until_ = now + 300ms;
    }
    if (!next_.pending() && now >= rests_until_ && latest_->viewers != viewers)
        next_ = Task([viewers, &crowd] { return compare_methods(viewers, crowd); });
    return *latest_;
}

void CrowdScorer::reset() {
    *this = {};
}

void draw_crowd(Frame& frame, const BoxBatch& crowd, const Camera& camera, vec3 color, bool with_culled) {
    constexpr std::size_t most_solid = 4000;
    constexpr std::size_t most_culled = 100'000;
    const auto draw_tick = [&](const Obb& box, vec4 shade) {
        const vec3 half = box.pose.forward() * std::max(box.half_size.z, 0.2F);
        frame.lines.push_back({box.pose.position - half, box.pose.position + half, shade});
    };
    const BoxSet seen = find_on_screen(Frustum(camera), crowd);
    std::vector<std::pair<float, std::size_t>> by_distance;
    for (std::size_t i = 0; i < crowd.size(); ++i) {
        const Obb& box = crowd.boxes()[i];
        if (seen.contains(i)) {
            by_distance.emplace_back(glm::distance(box.pose.position, camera.pose.position), i);
        } else if (with_culled && i < most_culled) {
            draw_tick(box, {0.2F, 0.22F, 0.27F, 0.5F});
        }
    }
    std::sort(by_distance.begin(), by_distance.end());
    for (std::size_t rank = 0; rank < by_distance.size(); ++rank) {
        const std::size_t index = by_distance[rank].second;
        const Obb& box = crowd.boxes()[index];
        const vec3 shade = glm::mix(color, vec3(0.9F), static_cast<float>(index % 5) * 0.15F);
        if (rank >= most_solid) {
            draw_tick(box, vec4(shade, 1));
            continue;
        }
        frame.items.push_back({.model = unit_box(),
                               .pose = box.pose,
                               .scale = 2.0F * box.half_size,
                               .color = shade,
                               .casts_shadow = false});
    }
}

}  // namespace diorama
