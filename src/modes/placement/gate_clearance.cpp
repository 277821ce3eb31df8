#include "modes/placement/gate_clearance.h"

#include <algorithm>

#include "modes/placement/item.h"
#include "modes/placement/obstacles.h"
#include "techniques/geometry/separation.h"

namespace diorama {
namespace {

/// As deep as a character is wide. It is a little narrower than the opening, so that a thing can stand flush
/// with the rim, and a rug can lie before it.
Obb way_through(const Opening& opening) {
    constexpr float depth = 0.6F;
    constexpr float margin = 0.04F;
    const float half_depth = (depth + opening.lift) / 2;
    return {opening.pose * Pose{{0, 0, depth - half_depth}}, vec3(opening.half_size - margin, half_depth)};
}

}  // namespace

bool blocks_a_gate(const World& world, std::span<const Object> objects, const Pose& move) {
    for (const Gate& gate : world.gates()) {
        const Obb way = way_through(gate.entry);
        for (const Object& object : objects) {
            const auto is_in_it = [&](const Obb& box) {
                return separation(move * box, way).gap < -touching_depth;
            };
            if (object.flags.solid && std::ranges::any_of(occupied_boxes(object), is_in_it)) return true;
        }
    }
    return false;
}

std::vector<ObjectId> items_blocking_gates(const World& world) {
    std::vector<ObjectId> items;
    for (const Gate& gate : world.gates()) {
        for (const Object* near :
             world.objects_near(way_through(gate.entry).bounds(), {.fixed_only = true})) {
            const ObjectId item = whole_item(world, near->id);
            if (std::ranges::find(items, item) == items.end() && is_fixed_item(world, world[item]) &&
                blocks_a_gate(world, {near, 1}))
                items.push_back(item);
        }
    }
    return items;
}

std::string describe_blocked_gate(const World& world, ObjectId item) {
    return world[item].name + " blocks a portal";
}

}  // namespace diorama
