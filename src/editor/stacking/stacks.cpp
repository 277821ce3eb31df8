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

std::vector<ObjectId> in_world_order(const World& world, const std::set<ObjectId>& ids) {
    std::vector<ObjectId> sorted(ids.begin(), ids.end());
    std::erase_if(sorted, [&](ObjectId id) { return !world.find(id); });
    std::ranges::sort(sorted, {}, [&](ObjectId id) { return world.rank_of(id); });
    return sorted;
}

void raise_by(World& world, ObjectId id, float height) {
    Pose pose = world[id].pose;
    pose.position.y = static_cast<float>(to_micrometre(double{pose.position.y} + height));
    world.place(id, pose);
}

/// A group settles after all that is under its highest member. Its own pose may be anywhere.
float settling_height(const World& world, ObjectId item, const Pose& pose) {
    const Object* group = world.find(item);
    if (!group || group->kind != Kind::group) return pose.position.y;
    float highest = std::numeric_limits<float>::lowest();
    for (const ObjectId member : world.family(item)) {
        if (member != item) highest = std::max(highest, world[member].pose.position.y);
    }
    return highest;
}

std::uint64_t hash_of_members(const World& world, ObjectId item) {
    Hasher hasher;
    for (const ObjectId member : world.family(item)) {
        if (member != item) hasher.add(world[member].pose, world[member].size);
    }
    return hasher.value();
}

}  // namespace

bool let_fall(World& world, const std::vector<ObjectId>& ids, float limit) {
    const float fall =
        ItemObstacles(world, ids).travel_of(families_of(world, ids), -world_up, limit).value_or(0);
    if (fall <= 1e-5F) return false;
    for (const ObjectId id : ids) raise_by(world, id, -fall);
    return true;
}

template <typename Visit>
void Stacks::visit_resting_on(std::uint32_t slot, Visit&& visit) const {
    for (auto each = resting_.lower_bound({slot, {}}); each != resting_.end() && each->first == slot; ++each)
        visit(each->second);
}

void Stacks::put(ObjectId id, Standing standing) {
    erase(id);
    for (const Support& support : standing.supports) resting_.emplace(support.object.slot, id);
    items_.emplace(id, std::move(standing));
}

void Stacks::erase(ObjectId id) {
    const auto old = items_.extract(id);
    if (!old) return;
    for (const Support& support : old.mapped().supports) resting_.erase({support.object.slot, id});
}

void Stacks::forget() {
    items_.clear();
    resting_.clear();
    seen_ = 0;
    accepts_changes_ = true;
}

void Stacks::update(World& world, const RulesOf& rules_of) {
    Pending pending;
    const bool accepts = std::exchange(accepts_changes_, false);
    if (accepts)
        world.journal().since(seen_, [&](std::uint32_t slot) { forget_around(world, slot, pending); });
    notice_changes(world, pending);
    if (!accepts) {
        for (const ObjectId id : in_world_order(world, pending.unknown)) {
            if (is_fixed_item(world, world[id])) lift_onto(world, id);
        }
        settle(world, rules_of, pending);
    }
    learn(world, rules_of, in_world_order(world, pending.unknown));
}

void Stacks::look_again_at(World& world, const RulesOf& rules_of, ObjectId id) {
    accept_changes();
    update(world, rules_of);
    Pending pending;
    for (const ObjectId member : world.family(id)) forget_around(world, member.slot, pending);
    learn(world, rules_of, in_world_order(world, pending.unknown));
}

/// The item that has this slot, all that rested on it, and all that it may touch now.
void Stacks::forget_around(const World& world, std::uint32_t slot, Pending& pending) {
    if (items_.empty()) return;
    std::vector<ObjectId> ids;
    visit_resting_on(slot, [&](ObjectId item) { ids.push_back(item); });
    if (const Object* object = world.in_slot(slot)) {
        std::vector<const Object*> around = fixed_neighbours(world, *object);
        around.push_back(object);
        for (const Object* each : around) {
            for (ObjectId id = each->id; id; id = world[id].parent) ids.push_back(id);
        }
    }
    for (const ObjectId id : ids) {
        if (items_.contains(id)) pending.unknown.insert(id);
        erase(id);
    }
}

void Stacks::notice_changes(const World& world, Pending& pending) {
    world.journal().since(std::exchange(seen_, world.journal().now()), [&](std::uint32_t slot) {
        const Object* object = world.in_slot(slot);
        const ObjectId id = object ? object->id : ObjectId{};
        const auto is_gone = [&](const auto& entry, const auto& map) {
            return entry != map.end() && entry->first.slot == slot && entry->first != id;
        };
        if (const auto old = items_.lower_bound({slot, 0}); is_gone(old, items_)) erase(old->first);
        if (const auto old = hung_on_.lower_bound({slot, 0}); is_gone(old, hung_on_)) hung_on_.erase(old);
        visit_resting_on(slot, [&](ObjectId item) {
            const Standing& standing = items_.at(item);
            if (std::ranges::any_of(standing.supports,
                                    [&](const Support& each) { return has_shifted(world, each); }))
                pending.disturbed.emplace(settling_height(world, item, standing.pose), item);
        });
        // What counts as one item depends on the whole family.
        while (object && object->parent) object = &world[object->parent];
        if (object) roots_.push_back(object->id);
    });
    std::ranges::sort(roots_);
    roots_.erase(std::unique(roots_.begin(), roots_.end()), roots_.end());
    for (const ObjectId root : roots_) notice_family(world, world[root], pending);
    roots_.clear();
}

void Stacks::notice_family(const World& world, const Object& object, Pending& pending) {
    if (object.kind == Kind::model || object.kind == Kind::group) {
        const bool is_item = !object.body && is_fixed_item(world, object);
        const auto known = items_.find(object.id);
        if (!is_item || known == items_.end() || known->second.pose != object.pose ||
            known->second.members != hash_of_members(world, object.id)) {
            erase(object.id);
            if (is_item) pending.unknown.insert(object.id);
        }
    }
    for (const ObjectId child : object.children) notice_family(world, world[child], pending);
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

/// The lowest first.
void Stacks::settle(World& world, const RulesOf& rules_of, Pending& pending) {
    std::vector<ObjectId> fallen;
    for (notice_changes(world, pending); !pending.disturbed.empty(); notice_changes(world, pending)) {
        const ObjectId id = pending.disturbed.extract(pending.disturbed.begin()).value().second;
        if (!items_.contains(id)) continue;
        const Standing standing = items_.at(id);
        erase(id);
        pending.unknown.insert(id);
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
        for (const ObjectId hung : falling) erase(hung);
    }
}

/// What stands comes first, so that an item on a wall is not thought to hang from what stands on it.
void Stacks::learn(const World& world, const RulesOf& rules_of, std::span<const ObjectId> ids) {
    std::vector<ObjectId> others;
    for (const ObjectId id : ids) {
        if (!world.find(id) || !is_fixed_item(world, world[id])) continue;
        ItemObstacles obstacles(world, {id});
        const Footing footing = obstacles.footing_of(family_of(world, id), Side::bottom, contact_gap);
        const bool stands = footing.grip == Grip::firm && rules_of(id).sides[index_of(Side::bottom)];
        put(id, standing_on(world, id, obstacles.objects_of(footing.owners), false));
        if (!stands) others.push_back(id);
    }
    for (const ObjectId id : others) {
        const Hold hold = hanging_hold(world, rules_of, id);
        if (hold.grip <= (items_.at(id).supports.empty() ? Grip::none : Grip::edge)) continue;
        put(id, standing_on(world, id, hold.holders, true));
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
    Standing standing{.pose = world[id].pose, .hangs = hangs, .members = hash_of_members(world, id)};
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
    std::set<ObjectId> in_stack;  // With all that is under them.
    std::set<ObjectId> candidates;
    const auto add = [&](ObjectId root) {
        if (!world.find(root)) return;
        for (const ObjectId member : world.family(root)) {
            in_stack.insert(member);
            visit_resting_on(member.slot, [&](ObjectId item) { candidates.insert(item); });
        }
    };
    std::ranges::for_each(ids, add);
    std::vector<ObjectId> riders;
    std::size_t known = 0;
    do {
        known = riders.size();
        // The set grows meanwhile.
        for (const ObjectId item : candidates) {
            const Standing& standing = items_.at(item);
            const auto is_in_stack = [&](const Support& support) {
                return in_stack.contains(support.object);
            };
            const auto is_in_item = [&](ObjectId id) { return world.is_within(id, item); };
            if (standing.on_rug || (hung_only && !standing.hangs) || !world.find(item) ||
                in_stack.contains(item) || !std::ranges::all_of(standing.supports, is_in_stack) ||
                std::ranges::any_of(ids, is_in_item))
                continue;
            riders.push_back(item);
            add(item);
        }
    } while (known < riders.size());
    return riders;
}

}  // namespace diorama
