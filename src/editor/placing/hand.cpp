#include "editor/placing/hand.h"

#include <cassert>

#include "editor/assist/assisted_aim.h"
#include "editor/editor.h"
#include "editor/edits.h"

namespace diorama {

std::vector<ObjectId> Hand::carried_ids() const {
    std::vector<ObjectId> ids = riders;
    if (grabbed) ids.push_back(grabbed);
    return ids;
}

void take_in_hand(Editor& editor, Hand hand) {
    end_drag(editor);
    if (!hand.aim && editor.state.hand) {
        hand.aim = editor.state.hand->aim;
        hand.assisted = editor.state.hand->assisted;
    }
    suit_item_to_aim(editor, hand);
    if (editor.state.tool != Tool::select) editor.take_tool(Tool::select);
    editor.state.hand = std::move(hand);
    editor.cached_preview.reset();
}

Status grab_item(Editor& editor, ObjectId id, const std::optional<Ray>& aim) {
    const World& world = editor.world;
    const Pose& pose = world[id].pose;
    Hand hand{.item = item_of(world, id),
              .grabbed = id,
              .rotation = canonical(yaw_turn(-world.wall_yaw()) * dquat(pose.rotation)),
              .aim = aim};
    if (hand.item.boxes().empty()) return fail("'{}' is an empty group", world[id].name);
    hand.item.rules = editor.rules_of(id);
    const auto touches = [&](vec3 own_direction) {
        const Pose nudge{pose.direction(own_direction) * contact_gap};
        return !ItemObstacles(world, {id}).overlapping(family_of(world, id), nudge).empty();
    };
    // What stood upright, or hung with its back to a wall, goes on to face outward from the next wall.
    hand.turned = pose.up().y <= 0.9999F || !(touches({0, -1, 0}) || touches({0, 0, 1}));
    take_in_hand(editor, std::move(hand));
    return {};
}

std::string discard_items(Editor& editor, const std::vector<ObjectId>& ids) {
    assert(!ids.empty());
    end_drag(editor);
    std::string name = editor.world[ids.front()].name;
    editor.history.name_step(name);
    for (const ObjectId id : ids) editor.world.remove(id);
    return name;
}

dquat held_rotation(const Editor& editor) {
    assert(editor.state.hand);
    const Hand& hand = *editor.state.hand;
    return !hand.turned && editor.preview().snap ? editor.preview().snap->rotation : hand.rotation;
}

void aim_held(Editor& editor, const Ray& ray, bool assisted) {
    assert(editor.state.hand);
    Hand& hand = *editor.state.hand;
    hand.aim = ray;
    hand.assisted = assisted;
    suit_item_to_aim(editor, hand);
    editor.cached_preview.reset();
}

void turn_held(Editor& editor, Turn way) {
    assert(editor.state.hand);
    Hand& hand = *editor.state.hand;
    const bool locked =
        (hand.item.rules.upright || !hand.riders.empty()) && (way == Turn::up || way == Turn::down);
    const float step = locked ? 0 : editor.settings.turn_step_of(hand.item.rules);
    if (step == 0 && way != Turn::reset) return;
    hand.rotation = turned(held_rotation(editor), way, step);
    hand.turned = true;
}

Result<Placing> place_held(Editor& editor, const std::optional<Ray>& ray,
                           const std::optional<std::string>& name, bool assisted) {
    assert(editor.state.hand);
    World& world = editor.world;
    Hand& hand = *editor.state.hand;
    if (name && !(hand.grabbed && name == hand.item.objects.front().name)) {
        if (const Status free = world.check_name(*name); !free) return free.error();
    }
    // Judged afresh, so that nothing since the last aim can have made it illegal.
    if (ray) aim_held(editor, *ray, assisted);
    Placing placing{.preview = preview_of(editor, hand)};
    const std::optional<Snap>& snap = placing.preview.snap;
    if (!snap || snap->verdict != Verdict::fits) return placing;
    const std::string& own = hand.item.objects.front().name;
    placing.name = name ? *name : hand.grabbed ? own : world.unused_name(own);
    if (hand.grabbed) {
        const Pose move = snap->pose * inverse(world[hand.grabbed].pose);
        for (const ObjectId rider : hand.riders) put_at_rest(world, rider, move * world[rider].pose);
        put_at_rest(world, hand.grabbed, snap->pose);
        world.rename(hand.grabbed, placing.name);
        editor.state.hand.reset();
    } else {
        if (const auto id = add_item(world, hand.item, placing.name, snap->pose); !id) return id.error();
        // The item stays in hand for the next copy, but a double click must not stack one on the first.
        hand.aim.reset();
    }
    editor.history.name_step(placing.name);
    return placing;
}

}  // namespace diorama
