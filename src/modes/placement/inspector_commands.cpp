// The inspector's commands and keys.
#include <algorithm>

#include "core/json.h"
#include "modes/command_parts.h"
#include "modes/placement/placement_mode.h"

namespace diorama {
namespace {

Result<std::bitset<6>> parse_sides(std::string_view text) {
    std::bitset<6> sides;
    if (text == "all") return sides.set();
    while (!text.empty()) {
        const std::string_view name = text.substr(0, text.find(','));
        const auto found = std::ranges::find(side_names, name);
        if (found == side_names.end())
            return fail("'{}' is not a side{}", name, suggestion(name, side_names));
        sides.set(static_cast<std::size_t>(found - side_names.begin()));
        text.remove_prefix(std::min(name.size() + 1, text.size()));
    }
    if (sides.none()) return fail("at least one side must be able to touch");
    return sides;
}

/// The answer of most of the commands: the item as it is after `edit`.
Reply inspected_reply(const Editor& editor, const Status& edit = {}) {
    if (!edit) return edit.error();
    const std::optional<InspectedItem> item = inspected_item(editor);
    if (!item) return Json{{"id", nullptr}};
    Json boxes = Json::array();
    for (const Obb& box : item->boxes) {
        boxes.push_back({{"at", json_of(box.pose.position)},
                         {"rot", json_of(box.pose.rotation)},
                         {"size", json_of(box.half_size * 2.0F)}});
    }
    Json sides = Json::array();
    Json handles = Json::object();
    for (std::size_t i = 0; i < side_names.size(); ++i) {
        if (item->rules.sides[i]) sides.push_back(side_names[i]);
        if (!item->knobs.empty()) handles[std::string(side_names[i])] = json_of(item->knobs[i]);
    }
    return Json{{"id", item->id},
                {"label", item->label},
                {"size", json_of(item->size)},
                {"boxes", std::move(boxes)},
                {"chosen", item->chosen + 1},
                {"handles", std::move(handles)},
                {"sides", std::move(sides)},
                {"turn_step", json_of(item->rules.turn_step_degrees)},
                {"upright", item->rules.upright},
                {"faces_outward", item->rules.faces_outward},
                {"placed", item->placed},
                {"edited", item->edited},
                {"imported", item->imported},
                {"kept", item->kept},
                {"file", text_or_null(item->file)}};
}

Result<std::size_t> box_meant(const Editor& editor, const Arguments& args) {
    return editor.state.inspector->box_index(if_given<std::size_t>(args, "box", args.integer("box") - 1));
}

Reply run_inspect(Editor& editor, const Arguments& args) {
    const auto ray = optional_ray(args);
    if (!ray) return ray.error();
    const auto named = args.has("NAME") ? target_named(editor.world, args.text("NAME")) : ObjectId{};
    if (!named) return named.error();
    return inspected_reply(editor, open_inspector(editor, *named, *ray));
}

Reply run_inspector(Editor& editor, const Arguments& args) {
    const std::string action = args.text("ACTION");
    if (action == "reset") return inspected_reply(editor, edit_inspected(editor, std::nullopt));
    if (action != "close") return inspected_reply(editor, step_inspector_history(editor, action == "undo"));
    close_inspector(editor);
    return Json();
}

Reply run_fit(Editor& editor, const Arguments& args) {
    return inspected_reply(editor, fit_inspected(editor, static_cast<BoxFit>(args.choice("WAY"))));
}

Reply run_boxes(Editor& editor, const Arguments& args) {
    const auto meant = box_meant(editor, args);
    if (!meant) return meant.error();
    std::size_t index = *meant;
    std::vector<Obb> boxes = editor.state.inspector->boxes;
    const std::string action = args.text("ACTION");
    if (action == "choose") {
        editor.state.inspector->choose(index);
        return inspected_reply(editor);
    }
    if (action == "reset") return inspected_reply(editor, set_inspected_boxes(editor, {}, 0));
    if (action == "remove") {
        if (boxes.size() == 1) return fail("an item needs at least one box");
        boxes.erase(boxes.begin() + static_cast<std::ptrdiff_t>(index));
        return inspected_reply(editor, set_inspected_boxes(editor, std::move(boxes), index));
    }
    if (action == "add") {
        if (boxes.size() >= most_item_boxes) return fail("an item has at most {} boxes", most_item_boxes);
        Aabb all;
        for (const Obb& box : boxes) all.add(box.bounds());
        index = boxes.size();
        boxes.push_back({{all.center()}, all.size() / 4.0F});
    }
    if (const Status fit = check_box_size(args.vector("size", vec3(1)), 0); !fit) return fit.error();
    Obb& box = boxes[index];
    box.pose.position = args.vector("at", box.pose.position);
    box.half_size = args.vector("size", box.half_size * 2.0F) / 2.0F;
    return inspected_reply(editor, set_inspected_boxes(editor, std::move(boxes), index));
}

Reply run_face(Editor& editor, const Arguments& args) {
    const auto index = box_meant(editor, args);
    if (!index) return index.error();
    std::vector<Obb> boxes = editor.state.inspector->boxes;
    boxes[*index] = with_face_moved(boxes[*index], static_cast<Side>(args.choice("SIDE")), args.number("by"));
    return inspected_reply(editor, set_inspected_boxes(editor, std::move(boxes), *index));
}

Reply run_handle(Editor& editor, const Arguments& args) {
    const Inspector& inspector = *editor.state.inspector;
    if (const auto chosen = inspector.box_index(); !chosen) return chosen.error();
    const std::string action = args.text("ACTION");
    if (action == "drop") return inspected_reply(editor, release_face(editor));
    const auto ray = required_ray(args, "handle " + action);
    if (!ray) return ray.error();
    point_at_face(editor, *ray, action == "take");
    const std::optional<Side> face = inspector.handles.active();
    return Json{{"box", inspector.chosen + 1},
                {"face", text_or_null(face ? side_names[index_of(*face)] : "")}};
}

Reply run_rules(Editor& editor, const Arguments& args) {
    PlacementRules rules = editor.state.inspector->item.rules;
    if (args.has("sides")) {
        const auto sides = parse_sides(args.text("sides"));
        if (!sides) return sides.error();
        rules.sides = *sides;
    }
    rules.turn_step_degrees = args.number("turn_step", rules.turn_step_degrees);
    rules.upright = args.toggle("upright", rules.upright);
    rules.faces_outward = args.toggle("faces_outward", rules.faces_outward);
    return inspected_reply(editor, set_inspected_rules(editor, rules));
}

Reply run_resize(Editor& editor, const Arguments& args) {
    return inspected_reply(editor, resize_inspected(editor, args.number("FACTOR")));
}

}  // namespace

void PlacementMode::declare_inspector_commands(Controls& controls) {
    const auto while_open = [this](Handler handler) {
        return [this, handler](const Arguments& args) -> Reply {
            if (!state_.inspector) return fail("the inspector is closed: inspect an item first");
            return handler(editor_, args);
        };
    };
    const Argument from = maybe(arg::vector("from"));
    const Argument dir = maybe(arg::direction("dir"));
    const Argument box = maybe(arg::integer("box", 1, largest_number));
    const auto add = [&](Command command) { controls.commands.push_back(std::move(command)); };
    add({"inspect",
         {maybe(arg::text("NAME")), from, dir},
         "Opens the inspector, which edits collision boxes and placement rules, on the named, held, aimed-at "
         "or selected item.",
         on_editor(run_inspect),
         Effect::looks});
    add({"inspected",
         {},
         "Reports the collision boxes and placement rules of the item in the inspector.",
         [this](const Arguments&) { return inspected_reply(editor_); },
         Effect::asks});
    add({"inspector",
         {arg::choice("ACTION", {"close", "undo", "redo", "reset"})},
         "Closes the inspector, undoes or redoes one of its edits, or resets all of the item's edits.",
         while_open(run_inspector)});
    add({"fit",
         {arg::choice("WAY", {"mesh", "world", "shape"})},
         "Refits the item's collision boxes: one per mesh along the item's axes (mesh) or the world's axes "
         "(world), or several that follow its shape (shape).",
         while_open(run_fit)});
    add({"boxes",
         {arg::choice("ACTION", {"choose", "add", "set", "remove", "reset"}), box,
          maybe(arg::vector("at", -largest_item, largest_item)), maybe(arg::vector("size", 0, largest_item))},
         "Chooses, adds, sets or removes a collision box, or restores the item's original boxes. box= "
         "defaults to the chosen box.",
         while_open(run_boxes)});
    add({"face",
         {arg::choice("SIDE", {side_names.begin(), side_names.end()}),
          arg::number("by", -largest_item, largest_item), box},
         "Moves one face of a collision box outward by this many metres.",
         while_open(run_face)});
    add({"handle",
         {arg::choice("ACTION", {"take", "move", "drop"}), from, dir},
         "Drags a face of the chosen box by its handle. A ray that misses the handles chooses a box.",
         while_open(run_handle)});
    add({"rules",
         {maybe(arg::text("sides")), maybe(arg::number("turn_step", 0, 180)), maybe(arg::toggle("upright")),
          maybe(arg::toggle("faces_outward"))},
         "Sets the item's placement rules: the sides that may touch a surface (all, or a list with commas), "
         "the turn step, the tilt lock, and whether it faces away from walls.",
         while_open(run_rules)});
    add({"resize",
         {arg::number("FACTOR", 1 / largest_item_scale, largest_item_scale)},
         "Scales the inspected item, with its boxes. Placed copies keep their size.",
         while_open(run_resize)});

    const auto opened = [this] { return state_.inspector.has_value(); };
    const auto has_boxes = [this] { return state_.inspector && !state_.inspector->boxes.empty(); };
    // These come first, since they hold only while it is open.
    controls.keys.insert(
        controls.keys.begin(),
        {{"Pointer", "Find a handle", "handle move {ray}", has_boxes},
         {"Left click", "Choose a box, drag a handle", "handle take {ray}", has_boxes, "handle drop"},
         {"Delete", "Remove the box", "boxes remove", opened},
         {"Ctrl+Z", "Undo the edit", "inspector undo", opened},
         {"Ctrl+Y", "Redo the edit", "inspector redo", opened},
         {"Escape", "Close the inspector", "inspector close", opened}});
    controls.keys.push_back({"Ctrl+E", "Inspect", "inspect {ray}", [this] { return !state_.inspector; }});
}

}  // namespace diorama
