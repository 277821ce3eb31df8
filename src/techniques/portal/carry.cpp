#include "techniques/portal/carry.h"

namespace diorama {

std::optional<Pose> way_to(std::span<const Gate> gates, vec3 from, vec3 to) {
    std::optional<Pose> best;
    float shortest = std::numeric_limits<float>::max();
    if (!first_crossing(gates, from, to)) {
        best = Pose{};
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
