#include "modes/placement/hand.h"

#include <algorithm>

#include "modes/placement/gate_clearance.h"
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
                       std::span<const ObjectId> blockers, std::string_view subject) {
    if (verdict == Verdict::fits) return "";
    if (verdict == Verdict::wrong_side)
        return fmt::format("It goes only on {}.", allowed_surfaces(item.rules));
    if (verdict == Verdict::unsupported) return "Nothing would hold it there.";
    if (blockers.empty()) return "There is no room for it there.";
    return overlap_reason(world, blockers, subject);
}

bool touches_along(const World& world, const Hand& hand, vec3 own_direction) {
    const Pose nudge{world[hand.grabbed].pose.direction(own_direction) * feeling_gap};
    return !ItemObstacles(world, {hand.grabbed}).overlapping(family_of(world, hand.grabbed), nudge).empty();
}

}  // namespace

std::vector<ObjectId> Hand::taken_up() const {
    std::vector<ObjectId> ids = riders;
    if (grabbed) ids.push_back(grabbed);
    return ids;
}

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

std::string overlap_reason(const World& world, std::span<const ObjectId> blockers, std::string_view subject) {
    const std::string& first = world[blockers[0]].name;
    if (blockers.size() == 1) return fmt::format("{} would overlap {}.", subject, first);
    if (blockers.size() == 2)
        return fmt::format("{} would overlap {} and {}.", subject, first, world[blockers[1]].name);
    return fmt::format("{} would overlap {} and {} others.", subject, first, blockers.size() - 1);
}

Preview preview_of(const World& world, const Hand& hand, float grid, PointerFilter filter) {
    const auto hit = hand.aim ? pointed_at(world, *hand.aim, filter, hand.taken_up()) : std::nullopt;
    if (!hit) return {.reason = "Aim at a floor, a wall or a ceiling."};

    ItemObstacles obstacles(world, hand.taken_up());
    const auto pieces_at = [&](quat rotation) { return pieces_of(hand.item.objects, {vec3(0), rotation}); };
    Snap snap = snap_item({pieces_at, hand.item.rules, hand.rotation, hand.turned}, {hit->point, hit->normal},
                          {grid, world.wall_yaw()}, obstacles.query());
    std::vector<ObjectId> blockers = obstacles.objects_of(snap.blockers);
    std::string_view subject = "It";
    for (const ObjectId rider : hand.riders) {
        if (snap.verdict != Verdict::fits) break;
        blockers =
            obstacles.overlapping(family_of(world, rider), snap.pose * inverse(world[hand.grabbed].pose));
        if (blockers.empty()) continue;
        snap.verdict = Verdict::overlaps;
        subject = "What stands on it";
    }
    if (snap.verdict == Verdict::fits && blocks_a_gate(world, hand.item.objects, snap.pose)) {
        snap.verdict = Verdict::overlaps;
        return {snap, {}, "It would block a portal."};
    }
    blockers = whole_items(world, blockers);
    Preview preview{snap, blockers, reason_for(world, hand.item, snap.verdict, blockers, subject)};
    if (snap.verdict != Verdict::fits) return preview;
    const Pose in_room = Pose{vec3(0), yaw_pitch_roll(-world.wall_yaw())} * snap.pose;
    preview.walls = nearest_walls(world, bounds_of(pieces_of(hand.item.objects, in_room)), hand.taken_up());
    return preview;
}

}  // namespace diorama
