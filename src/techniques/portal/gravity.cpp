#include "techniques/portal/gravity.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace diorama {

GatePull pull_in_gate(const Gate& gate, const Obb& box, vec3 velocity, vec3 gravity, float dt) {
    assert(dt >= 0);
    const vec3 local = gate.entry.pose.local_point(box.pose.position);
    if (std::abs(local.x) > gate.entry.half_size.x || std::abs(local.y) > gate.entry.half_size.y)
        return {gravity};
    const vec3 normal = gate.entry.normal();
    const vec3 far_gravity = gate.map.local_vector(gravity);
    const float speed = glm::dot(velocity - gate.entry.velocity_at(box.pose.position), normal);

    // The fraction beyond the plane is that of a tent-shaped weight. Its width does not change as the body
    // turns, which keeps the force conservative, and it spans at least a step, which makes a symplectic
    // Euler step across the change of gravity exact.
    const float width = std::max({min_component(box.half_size), std::abs(speed) * dt, 1e-4F});
    const float depth = 1 - std::clamp(local.z / width, 0.0F, 1.0F);
    const float far_fraction = depth * depth / 2;

    const float near_pull = -glm::dot(gravity, normal);
    const float far_pull = glm::dot(far_gravity, normal);
    const float weaker_pull = std::min(near_pull, far_pull);
    const float energy = speed * speed / 2 + near_pull * local.z;
    return {glm::mix(gravity, far_gravity, far_fraction),
            weaker_pull > 0 && energy < weaker_pull * box.extent_along(normal)};
}

}  // namespace diorama
