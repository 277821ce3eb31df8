#include "editor/stacking/stacks.h"

#include <algorithm>

#include "editor/items/item.h"
#include "editor/stacking/rugs.h"

namespace diorama {
namespace {

/// A loose support may jitter by up to `contact_gap`.
bool nearly_same_pose(const Pose& a, const Pose& b) {
    const auto same_at = [&](vec3 point) {
        return glm::distance(a.point(point), b.point(point)) < contact_gap;
    };
    return same_at(vec3(0)) && same_at({0.3F, 0, 0}) && same_at({0, 0, 0.3F});
}

bool is_among(std::span<const ObjectId> ids, ObjectId id) {
    return std::ranges::find(ids, id) != ids.end();
}

void raise_by(World& world, ObjectId id, float height) {
    Pose pose = world[id].pose;
    pose.position.y = static_cast<float>(to_micrometre(double{pose.position.y} + height));
    world.place(id, pose);
}

}  // namespace

bool let_fall(World& world, const std::vector<ObjectId>& ids, float limit) {
    const float fall =
        ItemObstacles(world, ids).travel_of(families_of(world, ids), -world_up, limit).value_or(0);
    if (fall <= 1e-5F) return false;
    for (const ObjectId id : ids) raise_by(world, id, -fall);
    return true;
}

void Stacks::forget() {
    items_.clear();
    knows_world_ = false;
}

void Stacks::update(World& world, const RulesOf& rules_of) {
    forget_moved(world);
    const std::vector<ObjectId> moved = unknown_items(world);
    if (std::exchange(knows_world_, true) && !moved.empty()) {
        for (const ObjectId id : moved) lift_onto(world, id);
        forget_moved(world);
    }
    if (!settle(world, rules_of) && moved.empty()) return;
    learn(world, rules_of, unknown_items(world));
    std::erase_if(hung_on_, [&](const auto& entry) { return !world.find(entry.first); });
}

void Stacks::add(World& world, const RulesOf& rules_of, std::span<const ObjectId> added) {
    std::vector<ObjectId> ids(added.begin(), added.end());
    std::erase_if(ids, [&](ObjectId id) { return !is_fixed_item(world, world[id]); });
    // A rug lifts what it comes under.
    const auto lifts = [&](ObjectId id) { return is_rug(family_of(world, id)); };
    if (!knows_world_ || std::ranges::any_of(ids, lifts)) return update(world, rules_of);
    learn(world, rules_of, ids);
}

void Stacks::forget_moved(const World& world) {
    std::erase_if(items_, [&](const auto& entry) {
        const Object* item = world.find(entry.first);
        return !item || item->pose != entry.second.pose || !is_fixed_item(world, *item);
    });
}

std::vector<ObjectId> Stacks::unknown_items(const World& world) const {
    std::vector<ObjectId> ids;
    for (const Object* object : world.objects()) {
        if (is_fixed_item(world, *object) && !items_.contains(object->id)) ids.push_back(object->id);
    }
    return ids;
}

Stacks::Lift Stacks::lift_over(const World& world, std::span<const Object> rug,
                               const std::vector<ObjectId>& own) const {
    Lift lift;
    const auto root_of = [&](ObjectId id) { return world[id].body ? world[id].body : whole_item(world, id); };
    const auto add = [&](ObjectId id) {
        if (!is_among(lift.lifted, id)) lift.lifted.push_back(id);
    };
    const float top = bounds_of(pieces_of(rug, {})).max.y;
    for (const ObjectId id : ItemObstacles(world, own).overlapping(rug)) {
        const float height = top - bounds_of(pieces_of(family_of(world, root_of(id)), {})).min.y;
        if (!yields_to_rugs(world, world[id]) || height > longest_settling) {
            lift.blockers.push_back(id);
            continue;
        }
        add(root_of(id));
        lift.height = std::max(lift.height, height);
    }

    for (std::size_t next = 0; next < lift.lifted.size(); ++next) {
        const ObjectId rising = lift.lifted[next];
        for (const ObjectId rider : carried_by(world, {rising})) add(rider);
        std::vector<ObjectId> ignored = own;
        ignored.insert(ignored.end(), lift.lifted.begin(), lift.lifted.end());
        ItemObstacles obstacles(world, std::move(ignored));
        const std::vector<Object> family = family_of(world, rising);
        for (const ObjectId id : obstacles.overlapping(family, {world_up * lift.height})) {
            const auto known = items_.find(root_of(id));
            if (world[id].body || (known != items_.end() && !known->second.hangs)) {
                add(root_of(id));
            } else if (!is_among(obstacles.overlapping(family), id)) {
                lift.blockers.push_back(id);
            }
        }
    }
    return lift;
}

void Stacks::lift_onto(World& world, ObjectId rug) const {
    const std::vector<Object> family = family_of(world, rug);
    if (!world[rug].flags.solid || !is_rug(family)) return;
    Lift lift = lift_over(world, family, {rug});
    if (!lift.blockers.empty()) return;
    std::ranges::stable_sort(lift.lifted, {}, [&](ObjectId id) { return world.bounds(id).min.y; });
    for (const ObjectId id : lift.lifted) raise_by(world, id, lift.height);
    // Some need less than others, such as one that stood on a thinner rug.
    for (const ObjectId id : lift.lifted) {
        const auto known = items_.find(id);
        if (known == items_.end() || !known->second.hangs)
            let_fall(world, with_what_hangs_on(world, id), lift.height + touching_depth);
    }
}

/// Says whether any item was disturbed.
bool Stacks::settle(World& world, const RulesOf& rules_of) {
    std::vector<ObjectId> fallen;
    bool any = false;
    while (const ObjectId id = lowest_disturbed(world)) {
        any = true;
        const Standing standing = std::move(items_.extract(id).mapped());
        // What stands on a falling item falls by itself, since something else may catch it.
        const bool on_fallen = std::ranges::any_of(standing.supports, [&](const Support& under) {
            return world.find(under.object) && is_among(fallen, whole_item(world, under.object));
        });
        const auto move = on_fallen || standing.on_rug ? std::nullopt : shared_move(world, standing);
        if (move && can_follow(world, id, standing, *move)) {
            world.place(id, *move * world[id].pose);
            continue;
        }
        if (standing.hangs && hanging_hold(world, rules_of, id).grip == Grip::firm) continue;
        const std::vector<ObjectId> falling = with_what_hangs_on(world, id);
        if (!let_fall(world, falling, longest_fall)) continue;
        fallen.insert(fallen.end(), falling.begin(), falling.end());
        for (const ObjectId hung : falling) items_.erase(hung);
    }
    return any;
}

/// What stands comes first, so that an item on a wall is not thought to hang from what stands on it.
void Stacks::learn(const World& world, const RulesOf& rules_of, std::span<const ObjectId> ids) {
    std::vector<ObjectId> others;
    for (const ObjectId id : ids) {
        ItemObstacles obstacles(world, {id});
        const Footing footing = obstacles.footing_of(family_of(world, id), Side::bottom, contact_gap);
        const bool stands = footing.grip == Grip::firm && rules_of(id).sides[index_of(Side::bottom)];
        items_.emplace(id, standing_on(world, id, obstacles.objects_of(footing.owners), false));
        if (!stands) others.push_back(id);
    }
    for (const ObjectId id : others) {
        const Hold hold = hanging_hold(world, rules_of, id);
        if (hold.grip <= (items_.at(id).supports.empty() ? Grip::none : Grip::edge)) continue;
        items_.at(id) = standing_on(world, id, hold.holders, true);
        hung_on_[id] = hold.holders;
    }
}

/// Where several things could hold the item: its old support, else what is at its back, else the widest.
Hold Stacks::hanging_hold(const World& world, const RulesOf& rules_of, ObjectId id) const {
    std::vector<ObjectId> ignored = carried_by(world, {id});
    ignored.push_back(id);
    ItemObstacles obstacles(world, std::move(ignored));
    const std::vector<Object> family = family_of(world, id);
    PlacementRules rules = rules_of(id);
    rules.sides.reset(index_of(Side::bottom));

    std::vector<std::vector<ObjectId>> likely;
    if (const auto before = hung_on_.find(id); before != hung_on_.end()) likely.push_back(before->second);
    if (rules.faces_outward)
        likely.push_back(obstacles.overlapping(family, {world[id].pose.forward() * -contact_gap}));
    for (const std::vector<ObjectId>& holders : likely) {
        auto those = ItemObstacles::passing(
            world, {.accept = [&](const Object& object) { return is_among(holders, object.id); }});
        if (Hold hold = hold_of(those, family, rules.sides); hold.grip == Grip::firm) return hold;
    }
    return hold_of(obstacles, family, rules.sides);
}

Stacks::Standing Stacks::standing_on(const World& world, ObjectId id, std::span<const ObjectId> holders,
                                     bool hangs) {
    Standing standing{.pose = world[id].pose, .hangs = hangs};
    for (const ObjectId holder : holders) {
        const Object& object = world[holder];
        standing.supports.push_back({holder, object.pose, object.kind != Kind::model && !object.body});
        // A thin board on a wall is a shelf.
        const std::vector<Object> whole = family_of(world, whole_item(world, holder));
        if (!hangs && is_rug(whole) &&
            ItemObstacles(world, {whole.front().id}).travel_of(whole, -world_up, contact_gap))
            standing.on_rug = true;
    }
    return standing;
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

/// The rest of the item's stack is about to make the same move, so it is no obstacle.
bool Stacks::can_follow(const World& world, ObjectId id, const Standing& standing, const Pose& move) const {
    std::vector<ObjectId> stack{id};
    for (const Support& support : standing.supports) stack.push_back(whole_item(world, support.object));
    for (const ObjectId rider : carried_by(world, stack)) stack.push_back(rider);
    return ItemObstacles(world, stack, true).overlapping(family_of(world, id), move).empty();
}

std::vector<ObjectId> Stacks::carried_by(const World& world, const std::vector<ObjectId>& ids) const {
    return riders_of(world, ids, false);
}

std::vector<ObjectId> Stacks::with_what_hangs_on(const World& world, ObjectId id) const {
    std::vector<ObjectId> all = riders_of(world, {id}, true);
    all.insert(all.begin(), id);
    return all;
}

std::vector<ObjectId> Stacks::riders_of(const World& world, const std::vector<ObjectId>& ids,
                                        bool hung_only) const {
    std::vector<ObjectId> stack = ids;
    const auto in_stack = [&](ObjectId object) {
        return world.find(object) && std::any_of(stack.begin(), stack.end(), [&](ObjectId root) {
                   return world.is_within(object, root);
               });
    };
    for (std::size_t known = 0; known < stack.size();) {
        known = stack.size();
        for (const auto& [item, standing] : items_) {
            if (standing.on_rug || (hung_only && !standing.hangs)) continue;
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
