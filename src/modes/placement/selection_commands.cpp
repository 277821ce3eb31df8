// The commands and keys that select placed items and arrange them.
#include <algorithm>

#include "core/json.h"
#include "editor/build_tools/built_selection.h"
#include "editor/sizing/size_knobs.h"
#include "modes/command_parts.h"
#include "modes/placement/placement_mode.h"

namespace diorama {
namespace {

Json selected_reply(const Editor& editor) {
    return {{"selected", names_of(editor.world, editor.state.selection.ids)}};
}

Reply move_reply(const Editor& editor, const Result<bool>& moved) {
    if (!moved) return moved.error();
    const Selection& selection = editor.state.selection;
    const Pose& pose = editor.world[selection.ids.front()].pose;
    return Json{{"moved", *moved},
                {"reason", text_or_null(selection.refusal)},
                {"blockers", names_of(editor.world, selection.blockers)},
                {"pos", json_of(pose.position)},
                {"rot", json_of(pose.rotation)}};
}

Reply run_select(Editor& editor, const Arguments& args) {
    const World& world = editor.world;
    std::vector<ObjectId> wanted;
    for (const std::string& name : args.texts("NAME")) {
        const auto id = target_named(world, name);
        if (!id) return id.error();
        if (std::ranges::find(wanted, *id) == wanted.end()) wanted.push_back(*id);
    }
    const auto ray = optional_ray(args);
    if (!ray) return ray.error();
    if (const ObjectId id = *ray ? target_along(world, **ray) : ObjectId{}; id && wanted.empty())
        wanted.push_back(id);
    if (args.toggle("all")) {
        wanted.clear();
        for (const Object* object : world.objects()) {
            if (is_whole_item(world, *object)) wanted.push_back(object->id);
        }
    }
    select_objects(editor, wanted, args.toggle("add"));
    return selected_reply(editor);
}

Reply run_nudge(Editor& editor, const Arguments& args) {
    const auto way = static_cast<Side>(args.choice("WAY"));
    const auto distance = if_given(args, "by", args.number("by"));
    return move_reply(editor, nudge_selection(editor, way, distance, args.vector("view")));
}

Reply run_rotate(Editor& editor, const Arguments& args) {
    const auto way = static_cast<Turn>(args.choice("WAY"));
    return move_reply(editor, rotate_selection(editor, way, if_given(args, "by", args.number("by"))));
}

Reply run_position(Editor& editor, const Arguments& args) {
    const auto at = if_given(args, "at", args.vector("at"));
    const auto yaw = if_given(args, "yaw", args.number("yaw"));
    if (!at && !yaw) return fail("give at=, yaw= or both");
    return move_reply(editor, position_selection(editor, at, yaw));
}

Reply run_group(Editor& editor, const Arguments& args) {
    const std::string name = args.has("NAME") ? args.text("NAME") : editor.world.unused_name("group");
    if (const Status grouped = group_selection(editor, name); !grouped) return grouped.error();
    return Json{{"name", name}};
}

Reply run_rename(Editor& editor, const Arguments& args) {
    World& world = editor.world;
    const auto id = target_named(world, args.text("NAME"));
    if (!id) return id.error();
    const std::string old = world[*id].name;
    const std::string name = args.text("TO");
    if (world[*id].kind == Kind::built) return fail("'{}' is part of the building", old);
    if (name == old) return Json{{"name", name}};
    if (const Status free = world.check_name(name); !free) return free.error();
    end_drag(editor);
    world.rename(*id, name);
    if (editor.state.building.selected == old) editor.state.building.selected = name;
    editor.history.name_step(name, fmt::format("rename {} to {}", old, name));
    return Json{{"name", name}};
}

Reply run_ungroup(Editor& editor, const Arguments& /*args*/) {
    if (const Status parted = ungroup_selection(editor); !parted) return parted.error();
    return selected_reply(editor);
}

Reply run_loosen(Editor& editor, const Arguments& args) {
    return reply_of(loosen_selection(editor, args.toggle("STATE")));
}

Reply run_gizmo(Editor& editor, PlacementState& state, const Arguments& args) {
    const std::string action = args.text("ACTION");
    if (action == "release" || action == "cancel") {
        end_built_drag(editor);
        action == "cancel" ? cancel_drag(editor) : end_drag(editor);
        return Json();
    }
    const auto ray = required_ray(args, "gizmo " + action);
    if (!ray) return ray.error();
    if (action != "move") {
        const bool on_knob = action == "press" && args.toggle("assist") && press_size_knob(editor, *ray);
        state.click_taken = on_knob || (action == "box" ? begin_box(editor, *ray)
                                                        : press_pointer(editor, *ray, action == "add"));
        return Json{{"taken", state.click_taken}, {"selected", names_of(editor.world, state.selection.ids)}};
    }
    if (state.selection.box) {
        drag_box(editor, *ray);
        return selected_reply(editor);
    }
    if (state.selection.knobs.drag) {
        drag_size_knob(editor, *ray);
        return Json();
    }
    if (!state.selection.handles.drag) {
        hover_pointer(editor, *ray);
        hover_size_knobs(editor, *ray);
        return Json();
    }
    const std::optional<bool> moved = drag_pointer(editor, *ray, args.toggle("assist"));
    return moved ? move_reply(editor, *moved) : Json{{"moved", false}};
}

void add_selection_keys(const Editor& editor, const PlacementState& state, Controls& controls) {
    const std::vector<ObjectId>& ids = state.selection.ids;
    const auto free = [&] { return editor.selecting(); };
    const auto some = [free, &ids] { return free() && !ids.empty(); };
    const auto one = [free, &ids] { return free() && ids.size() == 1; };
    const auto several = [free, &ids] { return free() && ids.size() > 1; };
    const auto a_group = [&, free] { return free() && state.selection.first_group(editor.world); };
    const auto taken = [&] { return state.click_taken; };
    // These come first, since they stand in for the keys that act on what is pointed at.
    controls.keys.insert(
        controls.keys.begin(),
        {{"Click", "Select, drag", "gizmo press {ray} assist=on", free, "gizmo release", taken},
         {"Shift+Click", "Select more", "gizmo add {ray}", free, "", taken},
         {"Drag", "Select by a box", "gizmo box {ray}", free, "gizmo release", taken},
         {"Pointer", "Drag", "gizmo move {ray} assist=on",
          [&, some] { return some() || state.selection.box; }},
         {"Escape", "Cancel the drag", "gizmo cancel",
          [&] { return state.selection.is_dragged() || state.selection.box; }},
         {"Left", "Nudge", "nudge left {view}", some},
         {"Right", "Nudge", "nudge right {view}", some},
         {"Up", "Nudge", "nudge front {view}", some},
         {"Down", "Nudge", "nudge back {view}", some},
         {"Shift+Left", "Nudge 1 cm", "nudge left by=0.01 {view}", some},
         {"Shift+Right", "Nudge 1 cm", "nudge right by=0.01 {view}", some},
         {"Shift+Up", "Nudge 1 cm", "nudge front by=0.01 {view}", some},
         {"Shift+Down", "Nudge 1 cm", "nudge back by=0.01 {view}", some},
         {"Page up", "Nudge up", "nudge up", some},
         {"Page down", "Nudge down", "nudge down", some},
         {"R", "Turn left", "rotate left", some},
         {"Shift+R", "Turn right", "rotate right", some},
         {"G", "Grab", "grab", one},
         {"Ctrl+D", "Duplicate", "duplicate", one},
         {"Delete", "Discard", "discard", some},
         {"Ctrl+G", "Group", "group_selection", several},
         {"Ctrl+U", "Ungroup", "ungroup_selection", a_group},
         {"Escape", "Deselect", "select", some}});
}

}  // namespace

void PlacementMode::declare_selection_commands(Controls& controls) {
    const std::vector<ObjectId>& ids = state_.selection.ids;
    const auto edit = [&](Handler handler) {
        return [this, &ids, handler](const Arguments& args) -> Reply {
            if (ids.empty()) return fail("nothing is selected: click an item, or use select");
            return handler(editor_, args);
        };
    };
    const Argument from = maybe(arg::vector("from"));
    const Argument dir = maybe(arg::direction("dir"));
    const auto add = [&](Command command) { controls.commands.push_back(std::move(command)); };
    add({"select",
         {maybe(arg::texts("NAME")), from, dir, maybe(arg::toggle("add")), maybe(arg::toggle("all"))},
         "Selects the named items, the item that a ray hits, all furniture, or nothing. add=on toggles items "
         "in the current selection.",
         on_editor(run_select),
         Effect::looks});
    add({"select_placed",
         {arg::texts("NAME"), maybe(arg::toggle("add"))},
         "Selects items like select, after putting away the active tool and the held item.",
         [this](const Arguments& args) {
             Reply reply = run_select(editor_, args);
             if (reply) editor_.take_tool(Tool::select);
             return reply;
         },
         Effect::looks});
    add({"nudge",
         {arg::choice("WAY", {"left", "right", "down", "up", "front", "back"}),
          maybe(arg::number("by", 0.001, 100)), maybe(arg::direction("view"))},
         "Moves the selection by one grid step or by= metres, stopping flush at an obstacle. With view=, "
         "front means away from that viewer.",
         edit(run_nudge)});
    add({"rotate",
         {arg::choice("WAY", {"left", "right", "up", "down"}), maybe(arg::number("by", 0, 360))},
         "Rotates the selection in place, by its turn step or by= degrees.",
         edit(run_rotate)});
    add({"position",
         {maybe(arg::vector("at")), maybe(arg::number("yaw"))},
         "Sets the position of the first selected object, or its yaw in the room frame. The rest of the "
         "selection moves with it.",
         edit(run_position)});
    add({"group_selection",
         {maybe(arg::text("NAME"))},
         "Groups the selection into one item.",
         edit(run_group)});
    add({"ungroup_selection", {}, "Splits the selected groups into their members.", edit(run_ungroup)});
    add({.verb = "rename",
         .arguments = {arg::text("NAME"), arg::text("TO")},
         .help = "Renames a placed item, a prop or a box.",
         .run = on_editor(run_rename),
         .in_any_mode = true});
    add({"loosen",
         {arg::toggle("STATE")},
         "Makes the selection dynamic rigid bodies (on), or static again where they are (off).",
         edit(run_loosen)});
    add({"gizmo",
         {arg::choice("ACTION", {"press", "add", "box", "move", "release", "cancel"}), from, dir,
          maybe(arg::toggle("assist"))},
         "Sends pointer input to the gizmo or an item: press selects and starts a drag, box starts a box "
         "selection on the floor, and move drags.",
         [this](const Arguments& args) { return run_gizmo(editor_, state_, args); }});
    add_selection_keys(editor_, state_, controls);
}

}  // namespace diorama
