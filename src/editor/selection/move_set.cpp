#include "editor/selection/move_set.h"

#include <algorithm>
#include <cassert>

#include "editor/edits.h"
#include "editor/stacking/rugs.h"

namespace diorama {

Pose RigidMove::applied_to(const Pose& pose) const {
    const dvec3 exact = dvec3(pivot) + turn * (dvec3(pose.position) - dvec3(pivot)) + dvec3(shift);
    Pose moved{pose.position,
               turn == yaw_turn(0) ? pose.rotation : quat(canonical(turn * dquat(pose.rotation)))};
    for (int axis = 0; axis < 3; ++axis) {
        // A coordinate that does not move is not rounded.
        if (std::abs(exact[axis] - pose.position[axis]) > 1e-7)
            moved.position[axis] = static_cast<float>(to_micrometre(exact[axis]));
    }
    return moved;
}

bool MoveSet::exists(const World& world) const {
    return std::ranges::all_of(objects, [&](const Object& object) { return world.find(object.id); });
}

std::vector<Object> MoveSet::moved(const RigidMove& move) const {
    std::vector<Object> all = objects;
    for (Object& object : all) object.pose = move.applied_to(object.pose);
    return all;
}

void MoveSet::put(World& world, const RigidMove& move) const {
    assert(exists(world));
    for (const Object& object : moved(move)) {
        if (world[object.id].pose != object.pose || world[object.id].body)
            put_at_rest(world, object.id, object.pose);
    }
    for (const std::vector<ObjectId>& stack : stacks_apart) let_fall(world, stack, longest_settling);
}

MoveSolver::MoveSolver(const World& world, const Stacks& stacks, const RulesOf& rules_of,
                       const std::vector<ObjectId>& chosen)
    : world_(world),
      stacks_(stacks),
      set_{.frame = yaw_pitch_roll(world.wall_yaw()),
           .roots = chosen,
           .chosen_objects = families_of(world, chosen).size(),
           .single = chosen.size() == 1} {
    assert(!chosen.empty());
    for (const ObjectId rider : stacks.carried_by(world, chosen)) set_.roots.push_back(rider);
    set_.objects = families_of(world, set_.roots);
    // A loose body rests a little way inside its floor.
    if (!overlaps(set_.objects).empty()) {
        for (const float lift : {0.001F, 0.002F, 0.004F, 0.008F, 0.016F}) {
            if (!overlaps(moved(world_up * lift)).empty()) continue;
            set_.objects = moved(dropped(world_up * lift).value_or(world_up * lift));
            break;
        }
    }
    set_.bounds = bounds_of(pieces_of(chosen_of(set_.objects), {vec3(0), glm::conjugate(set_.frame)}));
    for (std::size_t side = 0; side < set_.touching.size(); ++side)
        set_.touching[side] = !overlaps(moved(away_from(static_cast<Side>(side)) * -contact_gap)).empty();

    std::bitset<6> sides;
    for (std::size_t i = 0; i < set_.chosen_objects; ++i) {
        if (set_.objects[i].kind != Kind::model || set_.objects[i].body) continue;
        set_.members.push_back({i, rules_of(set_.objects[i].id)});
        sides |= set_.members.back().rules.sides;
    }
    ItemObstacles around = obstacles();
    const Hold hold =
        hold_of(around, chosen_of(set_.objects), set_.members.empty() ? ~sides : sides, {}, contact_gap);
    if (hold.grip != Grip::none) set_.held_by = hold.side;
    // A wide selection stands though its middle is over nothing.
    if (set_.members.size() != 1 && set_.touching[index_of(Side::bottom)] &&
        (set_.members.empty() || sides[index_of(Side::bottom)]))
        set_.held_by = Side::bottom;
    set_.is_rug =
        !set_.members.empty() && is_rug(set_.objects) && set_.held_by.value_or(Side::bottom) == Side::bottom;

    const std::vector<Hold> now = holds(set_.objects, false);
    for (std::size_t i = 0; i < set_.members.size(); ++i) {
        set_.members[i].least_grip = now[i].grip;
        set_.members[i].stood = now[i].grip != Grip::none && now[i].side == Side::bottom;
    }
    for (const ObjectId id : set_.single ? std::span<const ObjectId>() : chosen) {
        if (!is_fixed_item(world, world[id]) || !rules_of(id).sides[index_of(Side::bottom)] ||
            !ItemObstacles(world, {id}).travel_of(family_of(world, id), -world_up, contact_gap))
            continue;
        set_.stacks_apart.push_back(stacks.carried_by(world, {id}));
        set_.stacks_apart.back().push_back(id);
    }
}

ItemObstacles MoveSolver::obstacles() const {
    return set_.is_rug ? ItemObstacles::passing(world_, rug_filter(world_, set_.roots))
                       : ItemObstacles(world_, set_.roots);
}

std::optional<vec3> MoveSolver::dropped(vec3 shift) const {
    const auto fall = obstacles().travel_of(moved(shift), -world_up, longest_fall);
    if (!fall) return std::nullopt;
    shift.y -= *fall;
    if (std::abs(shift.y) < 1e-5F) shift.y = 0;
    return shift;
}

/// Axis by axis, and once more in case the first was freed by the last.
vec3 MoveSolver::swept(vec3 from, vec3 to) const {
    for (const int axis : {0, 1, 2, 0}) {
        const float way = to[axis] - from[axis];
        if (std::abs(way) < 1e-6F) continue;
        const float sign = std::copysign(1.0F, way);
        const auto travel = obstacles().travel_of(moved(from), mat3(1)[axis] * sign, std::abs(way));
        from[axis] = travel ? from[axis] + sign * *travel : to[axis];
    }
    return from;
}

bool MoveSolver::has_wall_between(vec3 from, vec3 to) const {
    const Walls walls(world_, set_.roots);
    return std::ranges::any_of(set_.objects, [&](const Object& object) {
        return std::ranges::any_of(box_centers(object), [&](vec3 center) {
            return !walls.in_sight(center + set_.frame * from, center + set_.frame * to);
        });
    });
}

/// The move as it is, if allowed. Else adjusted: up onto a rug, or down onto a surface that is close.
MoveOutcome MoveSolver::made_flush(RigidMove move, Travel travel) const {
    MoveOutcome exact = judged(move, travel);
    if (exact.move || set_.members.empty()) return exact;
    const vec3 away = away_from(set_.held_by.value_or(Side::bottom));
    const float climb = overlaps(set_.moved(move)).empty() ? 0 : thickest_rug;
    move.shift += set_.frame * away * climb;
    const auto fall = obstacles().travel_of(set_.moved(move), -away, longest_settling);
    if (!fall) return exact;
    move.shift -= set_.frame * away * *fall;
    // The climb is no shape cast, and could take a thin thing through a floor.
    travel.way = std::max(travel.way, Travel::Way::leap);
    MoveOutcome flush = judged(move, travel);
    return flush.move ? flush : exact;
}

MoveOutcome MoveSolver::shifted(vec3 from, vec3 to, bool may_leap) const {
    const bool along_surface = set_.held_by && to[axis_of(*set_.held_by)] == 0;
    const bool level = along_surface && set_.held_by == Side::bottom;
    const auto settled = [&](vec3 shift, Travel::Way way) -> MoveOutcome {
        const Travel travel{way, along_surface};
        if (std::vector<ObjectId> blockers = overlaps(moved(shift)); !blockers.empty())
            return {.blockers = std::move(blockers)};
        const std::optional<vec3> rest = level ? dropped(shift) : shift;
        if (!rest) return {.reason = std::string(unheld_reason)};
        return along_surface && !level ? made_flush({set_.frame * *rest}, travel)
                                       : judged({set_.frame * *rest}, travel);
    };
    const vec3 climb = world_up * (level ? thickest_rug : 0);

    // A shape cast cannot start in overlap, so a set that is stuck can only leap out.
    const bool stuck = !overlaps(moved(from)).empty();
    for (const vec3 goal : {to, to + climb}) {
        if (!stuck && (!may_leap || has_wall_between(from, goal))) continue;
        MoveOutcome leap = settled(goal, stuck ? Travel::Way::leap : Travel::Way::swept);
        if (leap.move) return leap;
    }
    if (stuck) return settled(to, Travel::Way::leap);

    if (level) to.y = from.y;
    const auto stopped_at = [&](vec3 end, vec3 goal) -> MoveOutcome {
        if (end == goal) return settled(end, Travel::Way::swept);
        std::vector<ObjectId> blockers = overlaps(moved(end + glm::sign(goal - end) * contact_gap));
        const vec3 pressing = set_.frame * glm::sign(goal - end);
        if (glm::distance(end, from) < 1e-5F) return {.blockers = std::move(blockers), .pressing = pressing};
        MoveOutcome outcome = settled(end, Travel::Way::swept);
        if (outcome.move) outcome.blockers = std::move(blockers);
        outcome.pressing = pressing;
        return outcome;
    };
    const vec3 end = swept(from, to);
    if (level && end != to && swept(from, from + climb) == from + climb) {
        const vec3 higher = swept(from + climb, to + climb);
        if (glm::distance(higher, to + climb) < glm::distance(end, to) - thickest_rug / 10) {
            // A tapering leg lets it further too, but gives it nothing to stand on.
            if (MoveOutcome over = stopped_at(higher, to + climb); over.move) return over;
        }
    }
    return stopped_at(end, to);
}

MoveOutcome MoveSolver::turned(int axis, double degrees) const {
    RigidMove move{.turn = canonical(glm::angleAxis(glm::radians(degrees),
                                                    yaw_turn(world_.wall_yaw()) * dvec3(mat3(1)[axis]))),
                   .pivot = set_.single && axis == 1 ? set_.objects.front().pose.position
                                                     : set_.frame * set_.bounds.center()};
    const std::vector<Object> objects = set_.moved(move);
    const Aabb after = bounds_of(pieces_of(chosen_of(objects), {vec3(0), glm::conjugate(set_.frame)}));
    vec3 shift(0);
    const auto keep = [&](Side side) {
        const float gap = (snap_point(set_.bounds, side) - snap_point(after, side))[axis_of(side)];
        if (std::abs(gap) > 1e-4F) shift[axis_of(side)] = gap;
        move.shift = set_.frame * shift;
    };
    if (const auto side = set_.held_by) keep(*side);
    if (MoveOutcome in_place = made_flush(move, {Travel::Way::leap, true}); in_place.move) return in_place;
    for (const Side side : {Side::left, Side::right, Side::front, Side::back}) {
        if (set_.touching[index_of(side)]) keep(side);
    }
    return made_flush(move, {Travel::Way::leap, true});
}

MoveOutcome MoveSolver::teleported(const RigidMove& move) const {
    // Typing only a yaw is a turn.
    return made_flush(move,
                      move.shift == vec3(0) ? Travel{Travel::Way::leap, true} : Travel{Travel::Way::typed});
}

}  // namespace diorama
