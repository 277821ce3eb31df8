#include "modes/placement/cargo.h"

#include <algorithm>

#include "modes/placement/item.h"

namespace diorama {

Pose CargoMove::applied_to(const Pose& pose) const {
    const dvec3 exact = dvec3(pivot) + turn * (dvec3(pose.position) - dvec3(pivot)) + dvec3(shift);
    Pose moved{pose.position,
               turn == yaw_turn(0) ? pose.rotation : quat(canonical(turn * dquat(pose.rotation)))};
    for (int axis = 0; axis < 3; ++axis) {
        // To the micrometre, so that steps of 0.1 stay decimals. What does not move keeps its last bit.
        if (std::abs(exact[axis] - pose.position[axis]) > 1e-7)
            moved.position[axis] = static_cast<float>(std::round(exact[axis] * 1e6) / 1e6 + 0.0);
    }
    return moved;
}

Cargo::Cargo(const World& world, const Stacks& stacks, const RulesOf& rules_of,
             const std::vector<ObjectId>& chosen)
    : world_(&world),
      stacks_(&stacks),
      frame_(yaw_pitch_roll(world.wall_yaw())),
      roots_(chosen),
      chosen_objects_(families_of(world, chosen).size()),
      single_(chosen.size() == 1) {
    for (const ObjectId rider : stacks.carried_by(world, chosen)) roots_.push_back(rider);
    objects_ = families_of(world, roots_);
    // A loose body rests a little way inside its floor.
    if (!overlaps(objects_).empty()) {
        for (const float lift : {0.001F, 0.002F, 0.004F, 0.008F, 0.016F}) {
            if (!overlaps(moved(world_up * lift)).empty()) continue;
            objects_ = moved(dropped(world_up * lift).value_or(world_up * lift));
            break;
        }
    }
    bounds_ = bounds_of(pieces_of(chosen_of(objects_), {vec3(0), glm::conjugate(frame_)}));
    for (std::size_t side = 0; side < touching_.size(); ++side)
        touching_[side] = !overlaps(moved(away_from(static_cast<Side>(side)) * -feeling_gap)).empty();

    std::bitset<6> sides;
    for (std::size_t i = 0; i < chosen_objects_; ++i) {
        if (objects_[i].kind != Kind::model || objects_[i].body) continue;
        members_.push_back({i, rules_of(objects_[i].id)});
        sides |= members_.back().rules.sides;
    }
    ItemObstacles around = obstacles();
    const Hold hold =
        hold_of(around, chosen_of(objects_), members_.empty() ? ~sides : sides, {}, feeling_gap);
    if (hold.grip != Grip::none) held_by_ = hold.side;
    // A wide selection stands though its middle is over nothing.
    if (members_.size() != 1 && touching_[index_of(Side::bottom)] &&
        (members_.empty() || sides[index_of(Side::bottom)]))
        held_by_ = Side::bottom;
    is_rug_ = !members_.empty() && is_rug(objects_) && held_by_.value_or(Side::bottom) == Side::bottom;

    const std::vector<Hold> now = holds(objects_, false);
    for (std::size_t i = 0; i < members_.size(); ++i) {
        members_[i].least_grip = now[i].grip;
        members_[i].stood = now[i].grip != Grip::none && now[i].side == Side::bottom;
    }
    for (const ObjectId id : single_ ? std::span<const ObjectId>() : chosen) {
        if (!is_fixed_item(world, world[id]) || !rules_of(id).sides[index_of(Side::bottom)] ||
            !ItemObstacles(world, {id}).travel_of(family_of(world, id), -world_up, feeling_gap))
            continue;
        stacks_apart_.push_back(stacks.carried_by(world, {id}));
        stacks_apart_.back().push_back(id);
    }
}

std::span<const Object> Cargo::chosen_of(const std::vector<Object>& objects) const {
    return std::span(objects).first(chosen_objects_);
}

ItemObstacles Cargo::obstacles() const {
    return is_rug_ ? ItemObstacles::passing(*world_, rug_filter(*world_, roots_))
                   : ItemObstacles(*world_, roots_);
}

bool Cargo::exists() const {
    return std::ranges::all_of(objects_, [&](const Object& object) { return world_->find(object.id); });
}

std::vector<Object> Cargo::moved(const CargoMove& move) const {
    std::vector<Object> objects = objects_;
    for (Object& object : objects) object.pose = move.applied_to(object.pose);
    return objects;
}

std::vector<ObjectId> Cargo::overlaps(const std::vector<Object>& objects) const {
    return obstacles().overlapping(objects);
}

std::optional<vec3> Cargo::dropped(vec3 shift) const {
    const auto fall = obstacles().fall_of(moved(shift));
    if (!fall) return std::nullopt;
    shift.y -= *fall;
    if (std::abs(shift.y) < 1e-5F) shift.y = 0;
    return shift;
}

/// Axis by axis, and once more in case the first was freed by the last.
vec3 Cargo::swept(vec3 from, vec3 to) const {
    for (const int axis : {0, 1, 2, 0}) {
        const float way = to[axis] - from[axis];
        if (std::abs(way) < 1e-6F) continue;
        const float sign = std::copysign(1.0F, way);
        const auto travel = obstacles().travel_of(moved(from), mat3(1)[axis] * sign, std::abs(way));
        from[axis] = travel ? from[axis] + sign * *travel : to[axis];
    }
    return from;
}

bool Cargo::has_wall_between(vec3 from, vec3 to) const {
    const Walls walls(*world_, roots_);
    return std::ranges::any_of(objects_, [&](const Object& object) {
        return std::ranges::any_of(box_centers(object), [&](vec3 center) {
            return !walls.in_sight(center + frame_ * from, center + frame_ * to);
        });
    });
}

/// That move if it may be made. Else the same, up onto a rug or down onto the surface that it nearly meets.
MoveOutcome Cargo::made_flush(CargoMove move, Travel travel) const {
    MoveOutcome exact = judged(move, travel);
    if (exact.move || members_.empty()) return exact;
    const vec3 away = away_from(held_by_.value_or(Side::bottom));
    const float climb = overlaps(moved(move)).empty() ? 0 : thickest_rug;
    move.shift += frame_ * away * climb;
    const auto fall = obstacles().travel_of(moved(move), -away, longest_settling);
    if (!fall) return exact;
    move.shift -= frame_ * away * *fall;
    // The climb is no shape cast, and could take a thin thing through a floor.
    travel.way = std::max(travel.way, Travel::Way::leap);
    MoveOutcome flush = judged(move, travel);
    return flush.move ? flush : exact;
}

MoveOutcome Cargo::shifted(vec3 from, vec3 to, bool may_leap) const {
    const bool along_surface = held_by_ && to[axis_of(*held_by_)] == 0;
    const bool level = along_surface && held_by_ == Side::bottom;
    const auto settled = [&](vec3 shift, Travel::Way way) -> MoveOutcome {
        const Travel travel{way, along_surface};
        if (std::vector<ObjectId> blockers = overlaps(moved(shift)); !blockers.empty())
            return {.blockers = std::move(blockers)};
        const std::optional<vec3> rest = level ? dropped(shift) : shift;
        if (!rest) return {.reason = std::string(unheld_reason)};
        return along_surface && !level ? made_flush({frame_ * *rest}, travel)
                                       : judged({frame_ * *rest}, travel);
    };
    const vec3 climb = world_up * (level ? thickest_rug : 0);

    // What is inside something already cannot sweep, so it may only leap out.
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
        std::vector<ObjectId> blockers = overlaps(moved(end + glm::sign(goal - end) * feeling_gap));
        if (glm::distance(end, from) < 1e-5F) return {.blockers = std::move(blockers)};
        MoveOutcome outcome = settled(end, Travel::Way::swept);
        if (outcome.move) outcome.blockers = std::move(blockers);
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

MoveOutcome Cargo::turned(int axis, double degrees) const {
    CargoMove move{
        .turn = canonical(
            glm::angleAxis(glm::radians(degrees), yaw_turn(world_->wall_yaw()) * dvec3(mat3(1)[axis]))),
        .pivot = single_ && axis == 1 ? objects_.front().pose.position : frame_ * bounds_.center()};
    const std::vector<Object> objects = moved(move);
    const Aabb after = bounds_of(pieces_of(chosen_of(objects), {vec3(0), glm::conjugate(frame_)}));
    vec3 shift(0);
    const auto keep = [&](Side side) {
        const float gap = (snap_point(bounds_, side) - snap_point(after, side))[axis_of(side)];
        if (std::abs(gap) > 1e-4F) shift[axis_of(side)] = gap;
        move.shift = frame_ * shift;
    };
    if (const auto side = held_by()) keep(*side);
    if (MoveOutcome in_place = made_flush(move, {Travel::Way::leap, true}); in_place.move) return in_place;
    for (const Side side : {Side::left, Side::right, Side::front, Side::back}) {
        if (touching_[index_of(side)]) keep(side);
    }
    return made_flush(move, {Travel::Way::leap, true});
}

MoveOutcome Cargo::sent(const CargoMove& move) const {
    // Typing only a yaw is a turn.
    return made_flush(move,
                      move.shift == vec3(0) ? Travel{Travel::Way::leap, true} : Travel{Travel::Way::typed});
}

void Cargo::put(World& world, const CargoMove& move) const {
    for (const Object& object : moved(move)) {
        if (world[object.id].pose != object.pose || world[object.id].body)
            put_at_rest(world, object.id, object.pose);
    }
    for (const std::vector<ObjectId>& stack : stacks_apart_) let_fall(world, stack, longest_settling);
}

}  // namespace diorama
