#include "modes/placement/hand.h"

#include <algorithm>

#include "modes/placement/obstacles.h"

namespace diorama {
namespace {

/// Such as "a floor or a wall".
std::string allowed_surfaces(const PlacementRules& rules) {
    const auto allows = [&](Side side) { return rules.sides[index_of(side)]; };
    std::string text;
    const auto add = [&](std::string_view surface) {
        text += fmt::format("{}{}", text.empty() ? "" : " or ", surface);
    };
    if (allows(Side::bottom)) add("a floor");
    if (allows(Side::top)) add("a ceiling");
    constexpr std::array walls{Side::left, Side::right, Side::front, Side::back};
    if (std::all_of(walls.begin(), walls.end(), allows)) {
        add("a wall");
        return text;
    }
    for (const Side side : walls) {
        if (allows(side)) add(fmt::format("a {} wall", side_names[index_of(side)]));
    }
    return text;
}

std::string reason_for(const World& world, const Item& item, Verdict verdict,
                       std::span<const ObjectId> blockers) {
    if (verdict == Verdict::fits) return "";
    if (verdict == Verdict::wrong_side)
        return fmt::format("It goes only on {}.", allowed_surfaces(item.rules));
    if (verdict == Verdict::unsupported) return "Nothing would hold it there.";
    if (blockers.empty()) return "There is no room for it there.";
    const std::string& first = world[blockers[0]].name;
    if (blockers.size() == 1) return fmt::format("It would overlap {}.", first);
    if (blockers.size() == 2)
        return fmt::format("It would overlap {} and {}.", first, world[blockers[1]].name);
    return fmt::format("It would overlap {} and {} others.", first, blockers.size() - 1);
}

bool touches_along(const World& world, const Hand& hand, vec3 own_direction) {
    const Pose nudged = world[hand.grabbed].pose * Pose{own_direction * (4 * touching_depth)};
    std::vector<Obb> boxes = hand.item.boxes();
    for (Obb& box : boxes) box = nudged * box;
    return !Obstacles(world, hand.grabbed).overlapping(boxes).empty();
}

}  // namespace

Hand hand_holding(const World& world, ObjectId id, const PlacementRules& rules) {
    const Pose& pose = world[id].pose;
    Hand hand{item_of(world, id), id, canonical(yaw_turn(-world.wall_yaw()) * dquat(pose.rotation))};
    hand.item.rules = rules;
    // What stood upright, or hung with its back to a wall, goes on to face outward from the next wall.
    const bool upright = pose.up().y > 0.9999F;
    hand.turned =
        !upright || !(touches_along(world, hand, {0, -1, 0}) || touches_along(world, hand, {0, 0, 1}));
    return hand;
}

std::optional<Hit> pointed_at(const World& world, const Ray& ray, PointerFilter filter, ObjectId ignored) {
    constexpr float longest_aim = 10'000;
    const auto accept = [&](const Object& object) {
        if (ignored && world.is_within(object.id, ignored)) return false;
        return filter != PointerFilter::room || object.kind != Kind::model;
    };
    return world.ray(ray, longest_aim, {.fixed_only = filter != PointerFilter::all, .accept = accept}).hit;
}

Preview preview_of(const World& world, const Hand& hand, float grid, PointerFilter filter) {
    const auto hit = hand.aim ? pointed_at(world, *hand.aim, filter, hand.grabbed) : std::nullopt;
    if (!hit) return {.reason = "Aim at a floor, a wall or a ceiling."};

    Obstacles obstacles(world, hand.grabbed);
    const std::vector<Obb> boxes = hand.item.boxes();
    const Snap snap =
        snap_item({boxes, hand.item.rules, hand.rotation, hand.turned}, {hit->point, hit->normal},
                  {grid, world.wall_yaw()}, [&](const Obb& region) { return obstacles.within(region); });
    std::vector<ObjectId> blockers;
    for (const ObjectId part : obstacles.objects_of(snap.blockers)) {
        const ObjectId whole = whole_item(world, part);
        if (std::find(blockers.begin(), blockers.end(), whole) == blockers.end()) blockers.push_back(whole);
    }
    return {snap, blockers, reason_for(world, hand.item, snap.verdict, blockers)};
}

}  // namespace diorama
