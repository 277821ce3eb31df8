#include "editor/warnings/lasting_gates.h"

#include <algorithm>

namespace diorama {

bool is_lasting(const World& world, const Gate& gate) {
    return std::ranges::all_of(std::array{gate.entry_id, gate.exit_id}, [&](PortalId end) {
        const Object* carrier = world.find(world.carrier_of(end));
        return carrier && carrier->kind == Kind::portal && world.portal_of(carrier->id) == end &&
               !carrier->moving();
    });
}

bool is_near_lasting_gate(const World& world, const Aabb& box) {
    return std::ranges::any_of(world.gates(), [&](const Gate& gate) {
        return gate.entry.box().bounds().overlaps(box) && is_lasting(world, gate);
    });
}

Aabb around_start_and_gates(const World& world, const Aabb& all, float distance) {
    Aabb ends = Aabb::around(world.spawn().feet, vec3(0));
    for (const Gate& gate : world.gates()) {
        if (is_lasting(world, gate)) ends.add(gate.exit.pose.position);
    }
    return {glm::max(all.min, ends.min - distance), glm::min(all.max, ends.max + distance)};
}

}  // namespace diorama
