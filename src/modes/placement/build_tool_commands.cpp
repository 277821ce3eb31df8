// The commands and keys of the tools that build, and of what is built and selected.
#include "core/json.h"
#include "editor/build_tools/built_selection.h"
#include "editor/build_tools/fittings.h"
#include "editor/build_tools/reshape.h"
#include "editor/build_tools/shapes.h"
#include "editor/build_tools/wall_tool.h"
#include "editor/painting/underlay.h"
#include "modes/command_parts.h"
#include "modes/placement/placement_mode.h"

namespace diorama {
namespace {

bool drags_out_shapes(const Editor& editor) {
    return editor.is_using(Tool::block) || editor.is_using(Tool::ramp) || editor.is_using(Tool::stairs);
}

/// The new shape is selected, with its handles, since its height is most often the next thing to change.
Reply finish_shape(Editor& editor) {
    std::optional<ObjectSpec> spec = sketched_shape(editor);
    if (!spec) {
        editor.state.building.shape->is_held = false;
        return Json{{"name", nullptr}};
    }
    const std::string name =
        editor.world.unused_name(form_names.at(static_cast<std::size_t>(spec->structure->form)));
    spec->name = name;
    const auto added = editor.world.add(std::move(*spec));
    if (!added) return added.error();
    editor.take_tool(Tool::select);
    select_built(editor, *added);
    editor.history.name_step(name);
    return Json{{"name", name}};
}

Reply run_build(Editor& editor, const Arguments& args) {
    BuildingState& state = editor.state.building;
    const std::string action = args.text("ACTION");
    const auto ray = optional_ray(args);
    if (!ray) return ray.error();
    if (action == "press" && !editor.is_using(Tool::wall) && !drags_out_shapes(editor))
        return fail("take the wall, block, ramp or stairs tool first");
    if (*ray) state.pointer = *ray;
    if (action == "move" && state.drag && *ray) drag_built(editor, **ray);
    if (action == "finish") {
        if (state.drag) editor.history.cancel_gesture(editor.world);
        end_built_drag(editor);
        state.walls.reset();
        state.shape.reset();
    }
    if (action == "press" && editor.is_using(Tool::wall)) {
        const auto name = add_corner(editor);
        return name ? Reply(Json{{"name", text_or_null(*name)}}) : name.error();
    }
    if (state.shape && action == (state.shape->is_held ? "release" : "press")) return finish_shape(editor);
    if (const auto start = action == "press" ? shape_start(editor) : std::nullopt) state.shape = {*start};
    return Json{{"reason", text_or_null(state.refusal)}};
}

/// The length that the digit keys go to: the next wall's, or that of the ruler on a floor plan. Null for
/// none.
std::string* length_being_typed(const Editor& editor) {
    EditorState& state = editor.state;
    if (state.building.walls) return &state.building.walls->typed;
    const bool scales = editor.is_using(Tool::ruler) && state.ruler.line && find_underlay(editor.world);
    return scales ? &state.ruler.typed : nullptr;
}

Reply run_build_length(Editor& editor, const Arguments& args) {
    constexpr std::size_t longest = 12;
    std::string* typed = length_being_typed(editor);
    if (!typed) return fail("click the first corner of a wall first, or lay the ruler on a floor plan");
    const std::string digits = args.text("DIGITS");
    if (digits.find_first_not_of("0123456789.") != std::string::npos)
        return fail("a length is digits and a point");
    if (digits.empty() && !typed->empty()) typed->pop_back();
    *typed = (*typed + digits).substr(0, longest);
    return Json{{"typed", *typed}};
}

Reply run_wall_style(Editor& editor, const Arguments& args) {
    BuildingState& state = editor.state.building;
    WallStyle& style = state.style;
    style = {args.number("height", style.height), args.number("thickness", style.thickness),
             args.number("base", style.base), args.choice("measure", style.by_inside ? 0 : 1) == 0};
    // The corners of a chain follow from one thickness and one way of measuring.
    if (!args.has("height") || args.has("thickness") || args.has("base") || args.has("measure"))
        state.walls.reset();
    return Json();
}

Result<const Object*> built_meant(const Editor& editor, const Arguments& args) {
    const auto named =
        args.has("NAME") ? editor.world.named(args.text("NAME")) : Result(selected_built(editor));
    if (!named) return named.error();
    if (!*named) return fail("nothing built is selected: click a wall, or give a NAME");
    if (!is_standing_wall(**named) && !is_built_shape(**named) && !cuts_a_hole(**named))
        return fail("'{}' is no upright wall, opening, door, window, block, ramp or stairs", (*named)->name);
    return *named;
}

Status reshape_hole(World& world, const Object& object, const Arguments& args) {
    const std::vector<WallLine> walls = wall_lines(world);
    const WallLine* wall = host_of(object, walls);
    if (!wall) return fail("'{}' is in no wall", object.name);
    WallHole hole = hole_of(object, *wall);
    if (args.has("width")) hole.width = args.number("width");
    if (args.has("height")) hole.height = args.number("height");
    if (args.has("sill")) hole.sill = args.number("sill");
    if (args.has("gap")) {
        const auto [first, last] = corners_around(joined_lines(walls), *wall, hole);
        hole.at = first + args.number("gap") + hole.width / 2;
        if (hole.at + hole.width / 2 > last + joint_gap)
            return fail("it would pass the next corner; the gap can be at most {:.2f} m",
                        std::max(last - first - hole.width, 0.0));
    }
    return set_hole(world, *wall, hole);
}

WallChange wall_change(const Arguments& args) {
    const auto given = [&](std::string_view name) {
        return args.has(name) ? std::optional<double>(args.number(name)) : std::nullopt;
    };
    return {given("height"), given("thickness"), given("length"), {given("left"), given("right")}};
}

Reply run_dimension(Editor& editor, const Arguments& args) {
    const auto found = built_meant(editor, args);
    if (!found) return found.error();
    const Object& object = **found;
    std::vector<std::string_view> given{"length", "width", "height", "thickness",
                                        "left",   "right", "gap",    "sill"};
    std::erase_if(given, [&](std::string_view name) { return !args.has(name); });
    if (args.has("left") && args.has("right")) return fail("give left= or right=; each one moves the wall");
    const std::string_view own = is_built_shape(object) ? "length, width, height"
                                 : cuts_a_hole(object)  ? "width, height, gap, sill"
                                                        : "length, height, thickness, left, right";
    const auto is_foreign = [&](std::string_view name) { return own.find(name) == std::string_view::npos; };
    if (given.empty() || std::ranges::any_of(given, is_foreign))
        return fail("the measures of '{}' are {}", object.name, own);
    Status status;
    if (is_built_shape(object)) {
        const vec3 size = box_of_shape(object).half_size * 2.0F;
        status = resize_shape(
            editor.world, object.id,
            {args.number("width", size.x), args.number("height", size.y), args.number("length", size.z)});
    } else {
        status = cuts_a_hole(object) ? reshape_hole(editor.world, object, args)
                                     : reshape_wall(editor, object, wall_change(args));
    }
    editor.history.name_step(object.name, "reshape " + object.name);
    return reply_of(status);
}

Reply run_flip(Editor& editor, const Arguments& args) {
    const auto found = built_meant(editor, args);
    if (!found) return found.error();
    const Object& object = **found;
    if (is_standing_wall(object)) return fail("a wall is turned by dragging its corners");
    end_built_drag(editor);
    if (cuts_a_hole(object)) {
        flip_fitting(editor.world, object,
                     static_cast<Flip>(args.choice("WAY", static_cast<int>(Flip::next))));
    } else {
        const quat turned = glm::normalize(yaw_pitch_roll(glm::half_pi<float>()) * object.pose.rotation);
        editor.world.place(object.id, {object.pose.position, turned});
    }
    editor.history.name_step(object.name, "turn " + object.name);
    return Json();
}

std::vector<KeyBinding> build_tool_keys(const Editor& editor) {
    const BuildingState& state = editor.state.building;
    const auto draws = [&editor] { return editor.is_using(Tool::wall); };
    const auto drags_out = [&editor] { return drags_out_shapes(editor); };
    const auto selected = [&editor] { return editor.selecting() && selected_built(editor); };
    const auto turns = [&editor, selected] {
        return selected() &&
               (is_built_shape(*selected_built(editor)) || selected_built(editor)->kind == Kind::model);
    };
    const auto holds_door = [&editor] {
        return editor.state.hand && cuts_a_hole(editor.state.hand->item.objects.front()) &&
               editor.state.hand->item.objects.back().hinge;
    };
    const auto chains = [&state] { return state.walls.has_value(); };
    const auto types = [&editor] { return length_being_typed(editor) != nullptr; };
    const auto has_typed = [&editor] {
        const std::string* typed = length_being_typed(editor);
        return typed != nullptr && !typed->empty();
    };
    std::vector<KeyBinding> keys{
        {"Pointer", "Aim", "build move {ray}", [=] { return draws() || drags_out() || selected(); }},
        {"Left click", "Wall corner", "build press {ray}", draws},
        {"Left click", "Drag one out", "build press {ray}", drags_out, "build release"}};
    constexpr std::string_view digits = "0123456789";
    for (std::size_t i = 0; i < digits.size(); ++i)
        keys.push_back(
            {digits.substr(i, 1), "Type a length", fmt::format("build_length {}", digits[i]), types});
    keys.insert(
        keys.end(),
        {{".", "Point", "build_length .", types},
         {",", "Point", "build_length .", types},
         {"Backspace", "Erase", "build_length", has_typed},
         {"Enter", "Add the wall", "build press", [=] { return chains() && has_typed(); }},
         {"Enter", "Scale the image", "scale_underlay", [=] { return !chains() && has_typed(); }},
         {"Escape", "Stop", "build finish", [&state] { return state.walls || state.shape || state.drag; }},
         {"Right click", "Stop", "build finish", chains},
         {"R", "Other hinge", "turn left", holds_door},
         {"R", "Turn, flip", "flip", turns},
         {"G", "Grab", "grab", turns},
         {"Ctrl+D", "Duplicate", "duplicate", turns},
         {"Delete", "Remove", "discard", selected},
         {"Escape", "Deselect", "select", selected}});
    return keys;
}

}  // namespace

void PlacementMode::declare_build_tool_commands(Controls& controls) {
    const auto length = [](std::string_view name, double least = 0.01) {
        return maybe(arg::number(name, least, largest_built));
    };
    const Argument thickness = maybe(arg::number("thickness", 0.01, 10));
    const auto add = [&](Command command) { controls.commands.push_back(std::move(command)); };
    add({"build",
         {arg::choice("ACTION", {"move", "press", "release", "finish"}), maybe(arg::vector("from")),
          maybe(arg::direction("dir"))},
         "Sends pointer input to the wall, block, ramp or stairs tool. finish ends a chain of walls, or "
         "cancels a drag.",
         on_editor(run_build)});
    add({"build_length",
         {maybe(arg::text("DIGITS"))},
         "Types digits of the next wall's length, or of the ruler's length on a floor plan image. With no "
         "DIGITS, erases the last digit.",
         on_editor(run_build_length),
         Effect::looks});
    add({"wall_style",
         {length("height"), thickness, length("base", -largest_built),
          maybe(arg::choice("measure", {"inside", "centre"}))},
         "Sets the size of the walls that the wall tool draws, and whether lengths are measured on the "
         "inside face or the centre line.",
         on_editor(run_wall_style),
         Effect::looks});
    add({"dimension",
         {maybe(arg::text("NAME")), length("length"), length("width"), length("height"), thickness,
          length("left"), length("right"), length("gap", 0), length("sill", 0)},
         "Sets the dimensions of something built. left= and right= are a wall's distances to the walls on "
         "each side. gap= is an opening's distance from the corner.",
         on_editor(run_dimension)});
    add({"flip",
         {maybe(arg::choice("WAY", {"hinge", "side", "next"})), maybe(arg::text("NAME"))},
         "Changes a door's hinge side or the way that it opens. Turns a block, a ramp or stairs by 90 "
         "degrees.",
         on_editor(run_flip)});
    // These come first, since they stand in for the keys that pick items and arrange them.
    const std::vector<KeyBinding> keys = build_tool_keys(editor_);
    controls.keys.insert(controls.keys.begin(), keys.begin(), keys.end());
}

}  // namespace diorama
