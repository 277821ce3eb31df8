// Whether a move set may be where a move ends.
#include <algorithm>

#include "editor/placing/hand.h"
#include "editor/selection/move_set.h"
#include "editor/stacking/rugs.h"
#include "editor/wording/in_words.h"

namespace diorama {

MoveOutcome MoveSolver::judged(const RigidMove& move, Travel travel) const {
    const std::vector<Object> objects = set_.moved(move);
    if (std::vector<ObjectId> blockers = overlaps(objects); !blockers.empty())
        return {.blockers = std::move(blockers)};
    if (std::string why = wall_refusal(objects, travel); !why.empty()) return {.reason = std::move(why)};
    if (std::string why = hold_refusal(objects, travel); !why.empty()) return {.reason = std::move(why)};
    if (!set_.is_rug) return {move};
    if (is_on_a_table(world_, objects, set_.roots)) return {.reason = std::string(rug_reason)};
    const std::vector<ObjectId> blockers = stacks_.lift_over(world_, objects, set_.roots).blockers;
    if (blockers.empty()) return {move};
    return {std::nullopt, blockers, overlap_reason(world_, whole_items(world_, blockers), lifted_subject)};
}

std::string MoveSolver::wall_refusal(const std::vector<Object>& objects, Travel travel) const {
    if (travel.way == Travel::Way::swept) return "";
    const Walls walls(world_, set_.roots);
    const auto range = travel.way == Travel::Way::typed ? Walls::Range::any_room : Walls::Range::same_room;
    std::optional<std::pair<vec3, vec3>> first;
    for (std::size_t i = 0; i < objects.size(); ++i) {
        const std::vector<vec3> from = box_centers(set_.objects[i]);
        const std::vector<vec3> to = box_centers(objects[i]);
        if (to.empty()) continue;
        if (const auto trespass = walls.trespass(from, to, range)) return trespass->reason(world_);
        if (!first) first = {from.front(), to.front()};
        // Each may go to another room, but not one of them without the rest.
        if (travel.way == Travel::Way::typed && walls.separate(first->second, to.front()) &&
            !walls.separate(first->first, from.front()))
            return fmt::format("A wall would part {} from the rest.", in_words(world_, objects[i].id));
    }
    return "";
}

/// For each member. One may rest on another, but only on one that is held itself.
std::vector<Hold> MoveSolver::holds(const std::vector<Object>& objects, bool is_level) const {
    ItemObstacles around = obstacles();
    // Where one of several stands on a rug, the others are that far over the floor.
    const bool some_stand = set_.members.size() > 1 && around.travel_of(objects, -world_up, flush_gap);
    const float gap = some_stand ? longest_settling : flush_gap;

    std::vector<Object> held;
    for (std::size_t i = 0; i < set_.chosen_objects; ++i) {
        if (std::ranges::find(set_.members, i, &MoveSet::Member::object) == set_.members.end())
            held.push_back(objects[i]);
    }
    std::vector<Hold> all(set_.members.size());
    std::vector<std::size_t> tried_with(set_.members.size(), std::numeric_limits<std::size_t>::max());
    for (bool found = true; std::exchange(found, false);) {
        for (std::size_t i = 0; i < set_.members.size(); ++i) {
            if (all[i].grip == Grip::firm || std::exchange(tried_with[i], held.size()) == held.size())
                continue;
            const Object& object = objects[set_.members[i].object];
            const bool must_stand = is_level && set_.members[i].stood;
            const bool was_held = all[i].grip != Grip::none;
            all[i] = hold_of(around, {&object, 1}, must_stand ? bottom_only : set_.members[i].rules.sides,
                             held, gap);
            if (was_held || all[i].grip == Grip::none) continue;
            held.push_back(object);
            tried_with[i] = held.size();
            found = true;
        }
    }
    return all;
}

std::string MoveSolver::hold_refusal(const std::vector<Object>& objects, Travel travel) const {
    const std::vector<Hold> now = holds(objects, travel.is_level);
    const bool alone = set_.members.size() == 1;
    for (std::size_t i = 0; i < set_.members.size(); ++i) {
        const MoveSet::Member& member = set_.members[i];
        // A nudge may bring down what floats step by step, but a typed position has no such need.
        if (now[i].grip >= (alone && travel.way == Travel::Way::typed ? Grip::firm : member.least_grip))
            continue;
        const Object& object = objects[member.object];
        ItemObstacles around = obstacles();
        std::string why(unheld_reason);
        if (now[i].grip == Grip::edge) {
            why = is_rug({&object, 1}) ? rug_reason : "Its middle would be past the edge of what holds it.";
        } else if (hold_of(around, {&object, 1}, ~member.rules.sides).grip == Grip::firm) {
            why = sides_reason(member.rules);
        }
        return alone ? why : fmt::format("{}: {}", as_subject(in_words(world_, object.id)), why);
    }
    return "";
}

}  // namespace diorama
