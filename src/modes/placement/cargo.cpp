#include "modes/placement/cargo.h"

#include <algorithm>

#include "modes/placement/item.h"

namespace diorama {
namespace {

/// In metres: a rug, a threshold or a bump of a scan that a level move climbs.
constexpr float highest_climb = 0.03F;

}  // namespace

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

Cargo::Cargo(const World& world, const std::vector<ObjectId>& chosen, const std::vector<ObjectId>& riders)
    : world_(&world),
      frame_(yaw_pitch_roll(world.wall_yaw())),
      single_(chosen.size() == 1),
      has_riders_(!riders.empty()) {
    for (const auto* list : {&chosen, &riders}) {
        for (const ObjectId root : *list) {
            roots_.push_back(root);
            for (const ObjectId member : world.family(root)) objects_.push_back(world[member]);
        }
        if (list == &chosen) chosen_objects_ = objects_.size();
    }
    // A loose body rests a little way inside its floor.
    if (!overlaps(objects_).empty()) {
        for (const float lift : {0.001F, 0.002F, 0.004F, 0.008F, 0.016F}) {
            if (!overlaps(moved(world_up * lift)).empty()) continue;
            objects_ = moved(dropped(world_up * lift).value_or(world_up * lift));
            break;
        }
    }
    bounds_ =
        bounds_of(pieces_of(std::span(objects_).first(chosen_objects_), {vec3(0), glm::conjugate(frame_)}));
    for (std::size_t side = 0; side < touching_.size(); ++side)
        touching_[side] = !overlaps(moved(away_from(static_cast<Side>(side)) * -feeling_gap)).empty();
}

std::optional<Side> Cargo::held_by() const {
    for (const Side side : {Side::bottom, Side::top, Side::front, Side::back, Side::left, Side::right}) {
        if (touching_[index_of(side)]) return side;
    }
    return std::nullopt;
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
    return ItemObstacles(*world_, roots_).overlapping(objects);
}

std::optional<vec3> Cargo::dropped(vec3 shift) const {
    const auto fall = ItemObstacles(*world_, roots_).fall_of(moved(shift));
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
        const auto travel =
            ItemObstacles(*world_, roots_).travel_of(moved(from), mat3(1)[axis] * sign, std::abs(way));
        from[axis] = travel ? from[axis] + sign * *travel : to[axis];
    }
    return from;
}

bool Cargo::has_wall_between(vec3 from, vec3 to) const {
    if (from == to) return false;
    Filter filter = room_filter(*world_, roots_);
    filter.through_gates = false;
    const Ray ray{frame_ * (bounds_.center() + from), frame_ * glm::normalize(to - from)};
    return world_->ray(ray, glm::distance(from, to), filter).hit.has_value();
}

MoveOutcome Cargo::shifted(vec3 from, vec3 to, bool may_leap) const {
    const bool level = held_by() == Side::bottom && to.y == 0;
    const auto settled = [&](vec3 shift) -> std::optional<CargoMove> {
        if (!overlaps(moved(shift)).empty()) return std::nullopt;
        const std::optional<vec3> rest = level ? dropped(shift) : shift;
        return rest ? exactly({frame_ * *rest}).move : std::nullopt;
    };
    const vec3 climb = world_up * (level ? highest_climb : 0);

    // What is inside something already cannot sweep, so it may only leap out.
    const bool stuck = !overlaps(moved(from)).empty();
    if (stuck || (may_leap && !has_wall_between(from, to))) {
        for (const vec3 goal : {to, to + climb}) {
            if (const auto move = settled(goal)) return {move};
        }
        if (stuck) return {std::nullopt, overlaps(moved(to))};
    }

    if (level) to.y = from.y;
    vec3 end = swept(from, to);
    if (level && end != to && overlaps(moved(from + climb)).empty()) {
        const vec3 higher = swept(from + climb, to + climb);
        if (glm::distance(higher, to + climb) < glm::distance(end, to) - highest_climb / 10) {
            end = higher;
            to += climb;
        }
    }
    if (end == to) return {settled(end)};
    const std::vector<ObjectId> blockers = overlaps(moved(end + glm::sign(to - end) * feeling_gap));
    return {glm::distance(end, from) < 1e-5F ? std::nullopt : settled(end), blockers};
}

MoveOutcome Cargo::turned(int axis, double degrees) const {
    CargoMove move{
        .turn = canonical(
            glm::angleAxis(glm::radians(degrees), yaw_turn(world_->wall_yaw()) * dvec3(mat3(1)[axis]))),
        .pivot = single_ && axis == 1 ? objects_.front().pose.position : frame_ * bounds_.center()};
    const std::vector<Object> objects = moved(move);
    const Aabb after =
        bounds_of(pieces_of(std::span(objects).first(chosen_objects_), {vec3(0), glm::conjugate(frame_)}));
    vec3 shift(0);
    const auto keep = [&](Side side) {
        const float gap = (snap_point(bounds_, side) - snap_point(after, side))[axis_of(side)];
        if (std::abs(gap) > 1e-4F) shift[axis_of(side)] = gap;
        move.shift = frame_ * shift;
    };
    if (const auto side = held_by()) keep(*side);
    if (MoveOutcome in_place = exactly(move); in_place.move) return in_place;
    for (const Side side : {Side::left, Side::right, Side::front, Side::back}) {
        if (touching_[index_of(side)]) keep(side);
    }
    return exactly(move);
}

MoveOutcome Cargo::exactly(const CargoMove& move) const {
    std::vector<ObjectId> blockers = overlaps(moved(move));
    return {blockers.empty() ? std::optional(move) : std::nullopt, std::move(blockers)};
}

void Cargo::put(World& world, const CargoMove& move) const {
    for (const Object& object : moved(move)) {
        if (world[object.id].pose != object.pose || world[object.id].body)
            put_at_rest(world, object.id, object.pose);
    }
}

}  // namespace diorama
