// Bodies whose bounds overlap form an island, which sleeps once all of them have been still for a while.
#pragma once

#include "physics/detail/proxies.h"
#include "techniques/geometry/detail/disjoint_sets.h"

namespace diorama {

/// Counts how long it has been still, from its solved velocity.
void note_rest(RigidBody& rigid, float seconds, bool has_gravity);
bool is_ready_to_sleep(const RigidBody& rigid);

/// Keeps no state between calls but its scratch buffers.
class SleepIslands {
public:
    /// Sets each body's `asleep`. One that is woken by its island is ready to sleep again until it moves.
    void update(std::span<RigidBody> bodies, std::span<const Proxies::Pair> pairs);

private:
    DisjointSets islands_;
    std::vector<bool> is_restless_;
};

}  // namespace diorama
