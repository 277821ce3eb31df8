#include "techniques/portal/carry.h"

#include <algorithm>

namespace diorama {

std::optional<SpaceMap> way_to(std::span<const Gate> gates, vec3 from, vec3 to) {
    std::optional<SpaceMap> best;
    float shortest = std::numeric_limits<float>::max();
    if (!first_crossing(gates, from, to)) {
        best = SpaceMap();
        shortest = glm::distance(from, to);
    }
    for (const Gate& gate : gates) {
        const vec3 image = gate.map.local_point(to);
        if (!crossing(gate.entry, from, image) || glm::distance(from, image) >= shortest) continue;
        best = gate.map;
        shortest = glm::distance(from, image);
    }
    return best;
}

vec3 tuck_in(std::span<const Gate> gates, vec3 center, vec3 velocity, const Obb& hands) {
    constexpr float foresight_seconds = 0.35F;
    const float speed = glm::length(velocity);
    if (speed < 0.5F) return vec3(0);
    const vec3 arm = hands.pose.position - center;
    const vec3 path = velocity * (foresight_seconds + glm::length(arm) / speed);
    const auto next = first_crossing(gates, center, center + path);
    if (!next) return vec3(0);
    const Opening& entry = gates[next->gate].entry;
    const float height = entry.plane().distance(hands.pose.position);
    if (height < -hands.extent_along(entry.normal())) return vec3(0);  // It is through already.
    const vec3 way_in = path * (std::max(height, 0.0F) / -glm::dot(path, entry.normal()));
    // A glancing approach would ask for more than the arms can do.
    return no_longer_than(line_up(entry, Pose{way_in} * hands), glm::length(arm));
}

vec3 line_up(const Opening& opening, const Obb& box) {
    constexpr float clearance = 0.05F;
    const vec2 extent(box.extent_along(opening.pose.right()), box.extent_along(opening.pose.up()));
    const vec2 room = glm::max(opening.half_size - extent - clearance, vec2(0));
    const vec2 across(opening.pose.local_point(box.pose.position));
    return opening.pose.direction({glm::clamp(across, -room, room) - across, 0});
}

bool can_pass(const Opening& opening, vec3 half_size) {
    std::array sizes{half_size.x, half_size.y, half_size.z};
    std::ranges::sort(sizes);
    const auto [narrow, wide] = std::minmax(opening.half_size.x, opening.half_size.y);
    return sizes[0] < narrow && sizes[1] < wide;
}

Pull pull_toward(const Pose& body, const Pose& target, const CarrySettings& settings) {
    constexpr float max_spin = 10;
    const quat turn = target.rotation * glm::conjugate(body.rotation);
    // Twice the vector part is the angle about the axis, near enough; its sign takes the short way round.
    const vec3 angle = vec3(turn.x, turn.y, turn.z) * (turn.w < 0 ? -2.0F : 2.0F);
    return {no_longer_than((target.position - body.position) * settings.stiffness, settings.max_speed),
            no_longer_than(angle * settings.stiffness, max_spin)};
}

bool is_caught(vec3 to_target, vec3 velocity) {
    constexpr float in_hand = 0.2F;
    constexpr float least_progress = 0.5F;
    const float distance = glm::length(to_target);
    return distance > in_hand && glm::dot(velocity, to_target) < least_progress * distance;
}

}  // namespace diorama
