#include "editor/selection/selection.h"

#include <algorithm>
#include <cassert>
#include <iterator>

#include "editor/editor.h"
#include "editor/edits.h"
#include "editor/wording/in_words.h"

namespace diorama {
namespace {

/// The room frame's level axis, with its sign, that leads most nearly away from someone who looks so.
vec3 axis_ahead(vec3 view) {
    if (glm::length(vec2(view.x, view.z)) < 0.01F) return {0, 0, -1};
    if (std::abs(view.x) > std::abs(view.z)) return {std::copysign(1.0F, view.x), 0, 0};
    return {0, 0, std::copysign(1.0F, view.z)};
}

/// A body that is let go outside the room would be lost, and one inside a solid would be trapped.
Status check_can_fall(const World& world, const std::vector<ObjectId>& ids) {
    const Walls walls(world, ids);
    std::vector<Object> outside;
    for (const Object& object : families_of(world, ids)) {
        const std::vector<vec3> centers = box_centers(object);
        if (object.body || centers.empty()) continue;
        if (const ObjectId solid = walls.solid_around(centers.front()))
            return fail("{} is inside {}; move it out first", in_words(world, object.id),
                        in_words(world, solid));
        if (walls.is_outside_building(centers.front())) outside.push_back(object);
    }
    // What stands on a roof has been put there.
    ItemObstacles fixed(world, ids, true);
    if (!outside.empty() &&
        (!fixed.overlapping(outside).empty() || !fixed.travel_of(outside, -world_up, contact_gap)))
        return fail("{} is outside the room, where it would be lost; move it in first",
                    in_words(world, outside.front().id));
    return {};
}

MoveSolver solver_for(const Editor& editor) {
    return {editor.world, editor.state.stacks, editor.rules_of, editor.state.selection.ids};
}

}  // namespace

void Selection::toggle(ObjectId id) {
    if (std::erase(ids, id) == 0) ids.push_back(id);
}

ObjectId Selection::first_group(const World& world) const {
    const auto found = std::ranges::find(ids, Kind::group, [&](ObjectId id) { return world[id].kind; });
    return found == ids.end() ? ObjectId{} : *found;
}

Aabb Selection::bounds(const World& world) const {
    return bounds_of(pieces_of(families_of(world, ids), {vec3(0), yaw_pitch_roll(-world.wall_yaw())}));
}

void clear_selection(Editor& editor) {
    end_drag(editor);
    editor.state.selection = {};
    editor.state.building.selected.clear();
}

void select_objects(Editor& editor, std::span<const ObjectId> ids, bool add) {
    add ? end_drag(editor) : clear_selection(editor);
    for (const ObjectId id : ids) editor.state.selection.toggle(id);
    prune_selection(editor);
}

void prune_selection(Editor& editor) {
    const World& world = editor.world;
    Selection& selection = editor.state.selection;
    std::vector<ObjectId>& ids = selection.ids;
    const auto gone = [&](ObjectId id) { return !world.find(id); };
    std::erase_if(selection.blockers, gone);
    std::erase_if(ids, gone);
    const auto is_under_another = [&](ObjectId id) {
        for (ObjectId above = world[id].parent; above; above = world[above].parent) {
            if (std::ranges::find(ids, above) != ids.end()) return true;
        }
        return false;
    };
    for (auto id = ids.begin(); id != ids.end();)
        id = world.bounds(*id).size() == vec3(0) || is_under_another(*id) ? ids.erase(id) : std::next(id);
    const auto& drag = selection.handles.drag;
    if (ids.empty() ? selection.is_dragged() : drag && !drag->payload.set.exists(world)) end_drag(editor);
}

PlacementRules selection_rules(const Editor& editor) {
    const std::vector<ObjectId>& ids = editor.state.selection.ids;
    assert(!ids.empty());
    PlacementRules all = editor.rules_of(ids.front());
    for (const ObjectId id : ids) all = common_rules(all, editor.rules_of(id));
    return all;
}

bool apply_move(Editor& editor, const MoveSet& set, const MoveOutcome& outcome) {
    Selection& selection = editor.state.selection;
    selection.blockers = whole_items(editor.world, outcome.blockers);
    selection.refusal = outcome.reason;
    constexpr float past_the_contact = 0.02F;
    const std::vector<Object> there =
        outcome.move ? set.moved(*outcome.move) : families_of(editor.world, selection.ids);
    selection.blocked_at = bounds_of(pieces_of(there, {outcome.pressing * past_the_contact}));
    if (outcome.move) {
        editor.history.name_step(editor.world[selection.ids.front()].name);
        set.put(editor.world, *outcome.move);
    } else if (selection.refusal.empty()) {
        selection.refusal = selection.blockers.empty() ? std::string(unheld_reason)
                                                       : overlap_reason(editor.world, selection.blockers,
                                                                        "It", selection.blocked_at);
    }
    return outcome.move.has_value();
}

bool nudge_selection(Editor& editor, Side way, std::optional<float> distance, vec3 view) {
    constexpr float fine_nudge = 0.01F;
    const vec3 ahead = axis_ahead(yaw_pitch_roll(-editor.world.wall_yaw()) * view);
    const vec3 own = -away_from(way);
    const vec3 direction = glm::cross(ahead, world_up) * own.x + world_up * own.y - ahead * own.z;
    const float grid = editor.settings.grid_step();
    const vec3 shift = direction * distance.value_or(grid > 0 ? grid : fine_nudge);
    end_drag(editor);
    const MoveSolver solver = solver_for(editor);
    return apply_move(editor, solver.set(), solver.shifted(vec3(0), shift, false));
}

Result<bool> rotate_selection(Editor& editor, Turn way, std::optional<float> degrees) {
    const bool tilts = way == Turn::up || way == Turn::down;
    const MoveSolver solver = solver_for(editor);
    const PlacementRules rules = selection_rules(editor);
    if (tilts && rules.upright) return fail("the selection is locked against tilting");
    if (tilts && solver.set().has_riders())
        return fail("the selection cannot tilt while something stands or hangs on it");
    const float step = degrees.value_or(editor.settings.turn_step_of(rules));
    if (step == 0) return fail("its turn step is 0; give by=, or set place.turn_step");
    end_drag(editor);
    editor.state.selection.turned = true;
    return apply_move(editor, solver.set(),
                      solver.turned(tilts ? 0 : 1, way == Turn::left || way == Turn::up ? step : -step));
}

bool position_selection(Editor& editor, std::optional<vec3> position, std::optional<float> yaw_degrees) {
    end_drag(editor);
    const MoveSolver solver = solver_for(editor);
    const Pose& pose = editor.world[editor.state.selection.ids.front()].pose;
    RigidMove move{.shift = position.value_or(pose.position) - pose.position, .pivot = pose.position};
    if (yaw_degrees) {
        editor.state.selection.turned = true;
        move.turn = canonical(
            yaw_turn(glm::radians(double{*yaw_degrees}) + editor.world.wall_yaw() - heading_of(pose)));
    }
    return apply_move(editor, solver.set(), solver.teleported(move));
}

Status group_selection(Editor& editor, const std::string& name) {
    World& world = editor.world;
    Selection& selection = editor.state.selection;
    if (selection.ids.size() < 2) return fail("a group needs two or more items; Shift+click selects more");
    const quat frame = yaw_pitch_roll(world.wall_yaw());
    const Pose pose{frame * snap_point(selection.bounds(world), Side::bottom), frame};
    const auto added = world.add_group(name, pose, selection.ids);
    if (!added) return added.error();
    end_drag(editor);
    editor.history.name_step(name);
    selection.ids = {*added};
    return {};
}

Status ungroup_selection(Editor& editor) {
    World& world = editor.world;
    std::vector<ObjectId>& ids = editor.state.selection.ids;
    const ObjectId first = editor.state.selection.first_group(world);
    if (!first) return fail("no group is selected");
    end_drag(editor);
    editor.history.name_step(world[first].name);
    for (const ObjectId id : std::exchange(ids, {})) {
        if (world[id].kind == Kind::group) {
            std::ranges::copy(release_children(world, id), std::back_inserter(ids));
            world.remove(id);
        } else {
            ids.push_back(id);
        }
    }
    return {};
}

Status loosen_selection(Editor& editor, bool loose) {
    World& world = editor.world;
    const std::vector<ObjectId>& ids = editor.state.selection.ids;
    assert(!ids.empty());
    // A rider that stayed fixed would hang in the air, and pin its support down.
    std::vector<ObjectId> all = loose ? editor.state.stacks.carried_by(world, ids) : std::vector<ObjectId>();
    all.insert(all.end(), ids.begin(), ids.end());
    if (Status safe = loose ? check_can_fall(world, all) : Status(); !safe) return safe;
    end_drag(editor);
    editor.history.name_step(world[ids.front()].name);
    for (const ObjectId id : all) world.set_flag(id, &Flags::loose, loose);
    return {};
}

}  // namespace diorama
