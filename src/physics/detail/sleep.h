// Puts bodies to sleep. Bodies whose bounds overlap form an island, which sleeps once all of them have been
// still for a while.
#pragma once

#include "physics/detail/proxies.h"
#include "techniques/geometry/detail/disjoint_sets.h"

namespace diorama {

/// Updates how long the body has been still, from its solved velocity.
void note_rest(RigidBody& rigid, float seconds, bool has_gravity);
bool is_ready_to_sleep(const RigidBody& rigid);

/// Keeps no state between calls except scratch buffers.
class SleepIslands {
public:
    /// Sets each body's `asleep`. A body woken by its island stays ready to sleep until it moves.
    void update(std::span<RigidBody> bodies, std::span<const Proxies::Pair> pairs);

private:
    DisjointSets islands_;
    std::vector<bool> is_restless_;
};

}  // namespace diorama
