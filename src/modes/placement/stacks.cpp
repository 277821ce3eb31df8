#include "modes/placement/stacks.h"

#include <algorithm>

#include "modes/placement/item.h"
#include "modes/placement/obstacles.h"

namespace diorama {
namespace {

/// A loose support may tremble by as much as it is felt across.
bool nearly_same_pose(const Pose& a, const Pose& b) {
    const auto same_at = [&](vec3 point) {
        return glm::distance(a.point(point), b.point(point)) < feeling_gap;
    };
    return same_at(vec3(0)) && same_at({0.3F, 0, 0}) && same_at({0, 0, 0.3F});
}

}  // namespace

void Stacks::update(World& world) {
    std::erase_if(items_, [&](const auto& entry) {
        const Object* item = world.find(entry.first);
        return !item || item->pose != entry.second.pose || !is_fixed_item(world, *item);
    });

    std::vector<ObjectId> fallen;
    while (const ObjectId id = lowest_disturbed(world)) {
        const Standing standing = std::move(items_.extract(id).mapped());
        // What stands on a falling item falls by itself, since something else may catch it.
        const bool on_fallen =
            std::any_of(standing.supports.begin(), standing.supports.end(), [&](const Support& under) {
                return world.find(under.object) && std::find(fallen.begin(), fallen.end(),
                                                             whole_item(world, under.object)) != fallen.end();
            });
        const auto move = on_fallen ? std::nullopt : shared_move(world, standing);
        if (move && can_follow(world, id, standing, *move)) {
            world.place(id, *move * world[id].pose);
        } else if (const float fall = ItemObstacles(world, {id}).fall_of(family_of(world, id)).value_or(0);
                   fall > 1e-5F) {
            world.place(id, {world[id].pose.position - world_up * fall, world[id].pose.rotation});
            fallen.push_back(id);
        }
    }

    for (const Object* object : world.objects()) {
        if (is_fixed_item(world, *object) && !items_.contains(object->id))
            items_.emplace(object->id, standing_of(world, *object));
    }
}

bool Stacks::has_shifted(const World& world, const Support& support) {
    if (support.is_room) return false;
    const Object* now = world.find(support.object);
    return !now || (now->body ? !nearly_same_pose(now->pose, support.pose) : now->pose != support.pose);
}

/// The move that all its supports have made, if it is one that keeps them level.
std::optional<Pose> Stacks::shared_move(const World& world, const Standing& standing) {
    std::optional<Pose> move;
    for (const Support& support : standing.supports) {
        const Object* now = world.find(support.object);
        if (!now || now->body) return std::nullopt;
        if (!move) move = now->pose * inverse(support.pose);
        if (move->up().y < 0.99999F || !nearly_same_pose(*move * support.pose, now->pose))
            return std::nullopt;
    }
    return move;
}

/// The rest of its stack is about to make the same move, so it is in nobody's way.
bool Stacks::can_follow(const World& world, ObjectId id, const Standing& standing, const Pose& move) const {
    std::vector<ObjectId> stack{id};
    for (const Support& support : standing.supports) stack.push_back(whole_item(world, support.object));
    for (const ObjectId rider : carried_by(world, stack)) stack.push_back(rider);
    return ItemObstacles(world, stack, true).overlapping(family_of(world, id), move).empty();
}

Stacks::Standing Stacks::standing_of(const World& world, const Object& item) {
    Standing standing{item.pose};
    const std::vector<Object> family = family_of(world, item.id);
    ItemObstacles obstacles(world, {item.id});
    const std::vector<ObjectId> inside = obstacles.overlapping(family);
    for (const ObjectId id : obstacles.overlapping(family, {-world_up * feeling_gap})) {
        if (std::find(inside.begin(), inside.end(), id) != inside.end()) continue;
        standing.supports.push_back({id, world[id].pose, world[id].kind != Kind::model && !world[id].body});
    }
    return standing;
}

std::vector<ObjectId> Stacks::carried_by(const World& world, const std::vector<ObjectId>& ids) const {
    std::vector<ObjectId> stack = ids;
    const auto in_stack = [&](ObjectId object) {
        return world.find(object) && std::any_of(stack.begin(), stack.end(), [&](ObjectId root) {
                   return world.is_within(object, root);
               });
    };
    for (std::size_t known = 0; known < stack.size();) {
        known = stack.size();
        for (const auto& [item, standing] : items_) {
            const auto count =
                std::count_if(standing.supports.begin(), standing.supports.end(),
                              [&](const Support& support) { return in_stack(support.object); });
            const auto is_in_item = [&, whole = item](ObjectId id) { return world.is_within(id, whole); };
            if (!world.find(item) || std::ranges::any_of(ids, is_in_item)) continue;
            if (count > 0 && count == std::ssize(standing.supports) && !in_stack(item)) stack.push_back(item);
        }
    }
    stack.erase(stack.begin(), stack.begin() + std::ssize(ids));
    return stack;
}

ObjectId Stacks::lowest_disturbed(const World& world) const {
    ObjectId lowest;
    for (const auto& [item, standing] : items_) {
        const bool disturbed =
            std::any_of(standing.supports.begin(), standing.supports.end(),
                        [&](const Support& support) { return has_shifted(world, support); });
        if (disturbed && (!lowest || standing.pose.position.y < world[lowest].pose.position.y)) lowest = item;
    }
    return lowest;
}

}  // namespace diorama
