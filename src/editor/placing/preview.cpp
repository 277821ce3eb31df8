// Where the item in hand would go, and why it may not.
#include <algorithm>

#include "editor/assist/assisted_aim.h"
#include "editor/editor.h"
#include "editor/stacking/rugs.h"
#include "editor/wording/in_words.h"

namespace diorama {
namespace {

struct Refusal {
    std::string reason;
    std::vector<ObjectId> blockers;  ///< Whole items.
};

Refusal overlap_refusal(const World& world, std::span<const ObjectId> parts, std::string_view subject,
                        const Aabb& where = {}) {
    if (parts.empty()) return {};
    const std::vector<ObjectId> blockers = whole_items(world, parts);
    return {overlap_reason(world, blockers, subject, where), blockers};
}

std::vector<Object> posed(std::vector<Object> objects, const Pose& move) {
    for (Object& object : objects) object.pose = move * object.pose;
    return objects;
}

/// An item that is aimed from inside a pillar overlaps nothing. Nor need one piece of a wide group that is in
/// one, or behind a wall.
std::string wall_reason(const World& world, const Hand& hand, std::span<const Object> objects,
                        const Hit& hit) {
    const Walls walls(world, hand.carried_ids());
    for (const Object& object : objects) {
        const std::vector<vec3> centers = box_centers(object);
        if (const ObjectId solid = centers.empty() ? ObjectId{} : walls.solid_around(centers.front()))
            return Walls::Trespass{solid, true}.reason(world);
        if (objects.size() == 1) break;
        const std::vector<vec3> aim(centers.size(), hit.point + hit.normal * thickest_rug);
        if (const auto trespass = walls.trespass(aim, centers, Walls::Range::same_room))
            return trespass->reason(world);
    }
    return "";
}

/// The other reasons to refuse a place, once the item itself has room there.
Refusal refusal_at(const World& world, const Stacks& stacks, const Hand& hand, const Pose& pose,
                   const Hit& hit, bool as_rug) {
    std::vector<Object> objects = posed(hand.item.objects, pose);
    if (as_rug) {
        auto floors = ItemObstacles::passing(world, rug_filter(world, hand.carried_ids()));
        if (hold_of(floors, objects, bottom_only).grip != Grip::firm ||
            is_on_a_table(world, objects, hand.carried_ids()))
            return {std::string(rug_reason)};
        const Stacks::Lift lift = stacks.lift_over(world, objects, hand.carried_ids());
        if (!lift.blockers.empty()) return overlap_refusal(world, lift.blockers, lifted_subject);
    }
    if (hand.grabbed && !hand.riders.empty()) {
        const std::vector<Object> riders =
            posed(families_of(world, hand.riders), pose * inverse(world[hand.grabbed].pose));
        const std::vector<ObjectId> blockers = ItemObstacles(world, hand.carried_ids()).overlapping(riders);
        if (!blockers.empty()) return overlap_refusal(world, blockers, "What stands on it");
        objects.insert(objects.end(), riders.begin(), riders.end());
    }
    if (blocks_a_portal(world, hand.item.objects, pose)) return {"It would block a portal."};
    return {wall_reason(world, hand, objects, hit)};
}

}  // namespace

std::string overlap_reason(const World& world, std::span<const ObjectId> blockers, std::string_view subject,
                           const Aabb& where) {
    return fmt::format("{} would overlap {}.", subject, in_words(world, blockers, where));
}

std::optional<AimedSurface> aimed_surface(const Editor& editor, const Hand& hand) {
    const World& world = editor.world;
    const PointerFilter filter = editor.settings.pointer;
    auto hit = hand.aim ? pointed_at(world, *hand.aim, filter, hand.carried_ids()) : std::nullopt;
    // A rug is aimed past the furniture, unless it may be hung on the side that is pointed at.
    const Side pointed = side_against(hit ? yaw_pitch_roll(-world.wall_yaw()) * hit->normal : world_up);
    const bool as_rug = hit && is_rug(hand.item.objects, quat(hand.rotation)) &&
                        hand.item.rules.sides[index_of(Side::bottom)] &&
                        (pointed == Side::bottom || !hand.item.rules.sides[index_of(pointed)]);
    if (as_rug && filter != PointerFilter::room)
        hit = world.ray(*hand.aim, largest_room, rug_filter(world, hand.carried_ids())).hit;
    return hit ? std::optional(AimedSurface{*hit, as_rug}) : std::nullopt;
}

Preview preview_of(const Editor& editor, const Hand& hand) {
    if (hand.assisted && hand.aim) return assisted_preview(editor, hand);
    const auto aimed = aimed_surface(editor, hand);
    if (!aimed) return {.reason = std::string(no_aim_reason)};
    return preview_on(editor, hand, *aimed, editor.settings.grid_step());
}

Preview preview_on(const Editor& editor, const Hand& hand, const AimedSurface& aimed, float grid) {
    const World& world = editor.world;
    const auto& [hit, as_rug] = aimed;
    auto obstacles =
        ItemObstacles::passing(world, as_rug ? rug_filter(world, hand.carried_ids())
                                             : filter_ignoring(world, hand.carried_ids(), false));
    const auto pieces_at = [&](quat rotation) { return pieces_of(hand.item.objects, {vec3(0), rotation}); };
    Snap snap = snap_item({pieces_at, hand.item.rules, hand.rotation, hand.turned}, {hit.point, hit.normal},
                          {grid, world.wall_yaw()}, obstacles.query());
    Refusal refusal = overlap_refusal(world, obstacles.objects_of(snap.blockers), "It",
                                      bounds_of(pieces_of(hand.item.objects, snap.pose)));
    if (snap.verdict == Verdict::wrong_side) refusal.reason = sides_reason(hand.item.rules);
    if (snap.verdict == Verdict::unsupported) refusal.reason = unheld_reason;
    if (snap.verdict == Verdict::overlaps && refusal.blockers.empty())
        refusal.reason = "There is no room for it there.";
    if (snap.verdict == Verdict::fits) {
        refusal = refusal_at(world, editor.state.stacks, hand, snap.pose, hit, as_rug);
        if (!refusal.reason.empty()) snap.verdict = Verdict::overlaps;
    }
    Preview preview{snap, std::move(refusal.blockers), std::move(refusal.reason)};
    if (snap.verdict != Verdict::fits) return preview;
    const Pose in_room = Pose{vec3(0), yaw_pitch_roll(-world.wall_yaw())} * snap.pose;
    preview.walls =
        nearest_walls(world, bounds_of(pieces_of(hand.item.objects, in_room)), hand.carried_ids());
    return preview;
}

}  // namespace diorama
