// The commands and keys that make furniture of the room's mesh, and that swing doors.
#include "core/json.h"
#include "editor/carving/detach.h"
#include "editor/doors/swing.h"
#include "modes/command_parts.h"
#include "modes/placement/placement_mode.h"

namespace diorama {
namespace {

/// What rested on the room's mesh rests on an item now.
void note_carving(Editor& editor) {
    editor.state.stacks.accept_changes();
    editor.state.lit_piece = {};
}

bool is_shaping_piece(const Editor& editor) {
    const std::vector<ObjectId>& ids = editor.state.selection.ids;
    return editor.is_using(Tool::detach) && ids.size() == 1 && editor.world.find(ids.front()) &&
           is_carved(editor.world[ids.front()]);
}

Json carved_reply(const World& world, ObjectId id) {
    const Object& item = world[id];
    return {{"name", item.name},
            {"pos", json_of(item.pose.position)},
            {"rot", json_of(item.pose.rotation)},
            {"size", json_of(item.model->bounds.size() * item.size)},
            {"triangles", item.model->mesh().triangle_count()}};
}

Reply run_detach(Editor& editor, const Arguments& args) {
    const auto detached = detach_piece(editor.world, editor.rules_of, args.text("NAME"), args.ray());
    if (!detached) return detached.error();
    const std::string& name = editor.world[detached->item].name;
    editor.history.name_step(name, "make furniture of " + name);
    note_carving(editor);
    Json reply = carved_reply(editor.world, detached->item);
    reply["riders"] = names_of(editor.world, detached->riders);
    return reply;
}

/// One press makes the piece furniture, selects it and takes hold of it, so that it can be dragged at once.
Reply run_press(Editor& editor, PlacementState& state, const Arguments& args) {
    state.click_taken = press_pointer(editor, args.ray(), false);
    if (state.click_taken || !piece_along(editor.world, args.ray()))
        return Json{{"taken", state.click_taken}};
    Reply reply = run_detach(editor, args);
    if (!reply) return reply;
    editor.state.stacks.update(editor.world, editor.rules_of);
    state.click_taken = press_pointer(editor, args.ray(), false);
    const ObjectId item = editor.world.find((*reply)["name"].get<std::string>())->id;
    if (state.selection.ids.empty()) select_objects(editor, {&item, 1}, false);
    if (auto& drag = state.selection.handles.drag) drag->payload.just_moved = true;
    return reply;
}

Reply run_detach_part(Editor& editor, const Arguments& args) {
    const std::vector<ObjectId>& selected = editor.state.selection.ids;
    if (!args.has("NAME") && selected.size() != 1) return fail("name a piece, or select one");
    const auto item =
        editor.world.named(args.has("NAME") ? args.text("NAME") : editor.world[selected.front()].name);
    if (!item) return item.error();
    const auto added = toggle_part(editor.world, (*item)->id, args.ray());
    if (!added) return added.error();
    editor.history.name_step(
        (*item)->name, fmt::format("{} {}", *added ? "add a part to" : "take a part off", (*item)->name));
    note_carving(editor);
    Json reply = carved_reply(editor.world, (*item)->id);
    reply["added"] = *added;
    return reply;
}

Reply swing_all(Editor& editor, bool open) {
    int count = 0;
    Json stuck;
    // Each is judged with those before it already swung, and one may have been in the way of another.
    for (int before = -1; std::exchange(before, count) != count;) {
        stuck = Json::array();
        for (const Door& door : doors_of(editor.world)) {
            if (door.open == open) continue;
            const auto swung = swing_door(editor.world, door, open);
            if (swung) ++count;
            if (!swung) stuck.push_back({{"pos", json_of(door.hinge)}, {"reason", swung.error().message}});
        }
        if (stuck.empty()) break;
    }
    if (count == 0 && !stuck.empty()) return fail("{}", stuck.front()["reason"].get<std::string>());
    editor.history.name_step("doors", open ? "open the doors" : "shut the doors");
    return Json{{"swung", count}, {"stuck", std::move(stuck)}};
}

Result<Door> door_by_character(const World& world) {
    for (const Object* object : world.objects()) {
        if (object->kind != Kind::character) continue;
        if (const auto door = door_within_reach(world, object->pose.position)) return *door;
        return fail("there is no door within the character's reach");
    }
    return fail("give from= and dir=, or all=on");
}

Reply run_door(Editor& editor, const Arguments& args) {
    const auto ray = optional_ray(args);
    if (!ray) return ray.error();
    const std::string action = args.text("ACTION");
    if (args.toggle("all")) {
        if (*ray || action == "toggle") return fail("all=on goes with open or shut, and with no ray");
        return swing_all(editor, action == "open");
    }
    const auto door = *ray ? door_along(editor.world, **ray) : door_by_character(editor.world);
    if (!door) return door.error();
    const bool open = action == "toggle" ? !door->open : action == "open";
    const auto swung = swing_door(editor.world, *door, open);
    if (!swung) return swung.error();
    editor.history.name_step(swung->name, open ? "open a door" : "shut a door");
    return Json{{"name", editor.world.find(swung->name) ? Json(swung->name) : Json()},
                {"open", open},
                {"angle", json_degrees(swung->angle)}};
}

Reply list_doors(Editor& editor, const Arguments& /*args*/) {
    Json all = Json::array();
    for (const Door& door : doors_of(editor.world)) {
        all.push_back({{"name", door.object ? Json(editor.world[door.object].name) : Json()},
                       {"hinge", json_of(door.hinge)},
                       {"along", json_of(door.shut_direction)},
                       {"width", json_of(door.width)},
                       {"height", json_of(door.height)},
                       {"swing", json_degrees(door.swing)},
                       {"open", door.open}});
    }
    return Json{{"doors", std::move(all)}};
}

}  // namespace

void add_carving_to(Report& report, const Editor& editor) {
    const EditorState& state = editor.state;
    if (editor.is_using(Tool::detach)) {
        report.lines.insert(
            report.lines.begin(),
            Report::Line{is_shaping_piece(editor) ? "Shift+click adds a part, or takes it off."
                                                  : "Click or drag a piece of the room."});
        if (!report.notice && !state.lit_piece.text.empty())
            report.notice = {state.lit_piece.text,
                             state.lit_piece.model ? Report::Severity::good : Report::Severity::plain};
    }
    if (editor.is_using(Tool::door)) {
        report.lines.insert(report.lines.begin(), Report::Line{"Click a door to open or shut it."});
        report.forms.insert(report.forms.begin(), {.title = "Doors",
                                                   .buttons = {{"Open all", "door open all=on"},
                                                               {"Shut all", "door shut all=on"}}});
    }
}

void PlacementMode::declare_carving_commands(Controls& controls) {
    const Argument from = arg::vector("from");
    const Argument dir = arg::direction("dir");
    const auto add = [&](Command command) {
        command.in_any_mode = true;
        controls.commands.push_back(std::move(command));
    };
    add({"detach",
         {maybe(arg::text("NAME")), from, dir},
         "Takes the piece of furniture that a ray hits out of the room's mesh, and makes it a placed item.",
         on_editor(run_detach)});
    add({"detach_part",
         {maybe(arg::text("NAME")), from, dir},
         "Adds the part that a ray hits to a detached item, or returns that part to the room's mesh.",
         on_editor(run_detach_part)});
    add({"door",
         {arg::choice("ACTION", {"open", "shut", "toggle"}), maybe(from), maybe(dir),
          maybe(arg::toggle("all"))},
         "Opens or shuts the door that a ray hits, all doors, or by default the door next to the character.",
         on_editor(run_door)});
    add({"doors", {}, "Lists the doors that people walk through.", on_editor(list_doors), Effect::asks});
    const auto light = [this](const Arguments& args) -> Reply {
        hover_pointer(editor_, args.ray());
        state_.lit_piece.point_at(editor_.world, args.ray());
        if (state_.selection.handles.hovered) state_.lit_piece = {};
        state_.only_aimed = true;
        return Json{{"found", state_.lit_piece.model != nullptr}, {"text", state_.lit_piece.text}};
    };
    controls.commands.push_back({"light_piece",
                                 {from, dir},
                                 "Highlights the piece of the room's mesh that detach would take.",
                                 light,
                                 Effect::looks});
    controls.commands.push_back(
        {"press_piece",
         {from, dir},
         "Works like gizmo press, but first detaches the piece of the room's mesh that the ray hits.",
         [this](const Arguments& args) { return run_press(editor_, state_, args); }});

    const auto detaching = [this] { return editor_.is_using(Tool::detach); };
    const auto swinging = [this] { return editor_.is_using(Tool::door); };
    // These come first, since Shift+Click would select more.
    controls.keys.insert(controls.keys.begin(),
                         {{"Pointer", "Find a piece", "light_piece {ray}",
                           [this, detaching] { return detaching() && !state_.selection.handles.drag; }},
                          {"Click", "Make furniture", "press_piece {ray}", detaching, "gizmo release",
                           [this] { return state_.click_taken; }},
                          {"Shift+Click", "Add or take off a part", "detach_part {ray}",
                           [this] { return is_shaping_piece(editor_); }, "", [] { return true; }},
                          {"Left click", "Open or shut", "door toggle {ray}", swinging}});
}

}  // namespace diorama
