#include "editor/sizing/riders.h"

#include <algorithm>

namespace diorama {

std::vector<Rider> riders_of(const World& world, const Stacks& stacks, ObjectId item) {
    std::vector<Rider> riders;
    const auto rider_with = [&](ObjectId id) {
        return std::ranges::find_if(riders,
                                    [&](const Rider& rider) { return world.is_within(id, rider.id); });
    };
    const auto is_in_stack = [&](ObjectId id) {
        return world.is_within(id, item) || rider_with(id) != riders.end();
    };
    const auto add = [&](ObjectId id, ObjectId base) {
        if (is_in_stack(id)) return;
        riders.push_back({id, base});
        for (const ObjectId above : stacks.carried_by(world, {id})) {
            if (!is_in_stack(above)) riders.push_back({above, base});
        }
    };
    const auto lowest_first = [&](std::vector<ObjectId> ids) {
        std::ranges::stable_sort(ids, {}, [&](ObjectId id) { return world.bounds(id).min.y; });
        return ids;
    };
    for (const ObjectId id : lowest_first(stacks.carried_by(world, {item}))) add(id, id);

    std::vector<ObjectId> bodies;
    const Aabb bounds = world.bounds(item).grown(1);
    for (const Object* object : world.objects_near({bounds.min, bounds.max + world_up * longest_fall})) {
        if (object->body && !is_in_stack(object->body) && !world.is_within(item, object->body))
            bodies.push_back(object->body);
    }
    for (const ObjectId body : lowest_first(std::move(bodies))) {
        std::vector<ObjectId> under =
            ItemObstacles(world, {body}).overlapping(family_of(world, body), {-world_up * contact_gap});
        // Bodies at rest reach a little into those that they bear.
        std::erase_if(under, [&](ObjectId id) {
            return world[id].body && world.bounds(id).min.y > world.bounds(body).min.y;
        });
        if (under.empty() || !std::ranges::all_of(under, is_in_stack)) continue;
        const auto bearer = rider_with(under.front());
        add(body, bearer == riders.end() ? body : bearer->base);
    }
    return riders;
}

}  // namespace diorama
