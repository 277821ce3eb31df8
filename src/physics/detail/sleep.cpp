#include "physics/detail/sleep.h"

#include <algorithm>

namespace diorama {
namespace {

constexpr float sleep_speed = 0.01F;
constexpr float sleep_spin = 0.05F;
constexpr float seconds_before_sleep = 2;

}  // namespace

bool is_ready_to_sleep(const RigidBody& rigid) {
    return rigid.seconds_at_rest > seconds_before_sleep;
}

void note_rest(RigidBody& rigid, float seconds, bool has_gravity) {
    // Without gravity nothing rests on anything, and the slowest drift has to go on.
    const bool still = has_gravity && glm::dot(rigid.velocity, rigid.velocity) < sleep_speed * sleep_speed &&
                       glm::dot(rigid.spin, rigid.spin) < sleep_spin * sleep_spin;
    rigid.seconds_at_rest = still ? rigid.seconds_at_rest + seconds : 0;
}

void SleepIslands::update(std::span<RigidBody> bodies, std::span<const Proxies::Pair> pairs) {
    islands_.reset(bodies.size());
    for (const auto& [first, second] : pairs) {
        if (second->index < std::ssize(bodies)) islands_.join(second->index, first->index);
    }
    is_restless_.assign(bodies.size(), false);
    for (const RigidBody& rigid : bodies) {
        if (!is_ready_to_sleep(rigid)) is_restless_[islands_.root(rigid.index)] = true;
    }
    for (RigidBody& rigid : bodies) {
        rigid.asleep = !is_restless_[islands_.root(rigid.index)];
        if (rigid.asleep) rigid.velocity = rigid.spin = vec3(0);
    }
}

}  // namespace diorama
