// The commands that build.
#include "core/json.h"
#include "editor/build_tools/shapes.h"
#include "editor/building/openings.h"
#include "modes/placement/placement_mode.h"

namespace diorama {
namespace {

Reply run_wall(Editor& editor, const Arguments& args) {
    const WallStyle usual;
    const double base = tidied(args.number("base"));
    const WallLine line{{},
                        {tidied(dvec2(args.pair("from"))), tidied(dvec2(args.pair("to")))},
                        tidied(args.number("thickness", usual.thickness)) / 2,
                        base,
                        base + tidied(args.number("height", usual.height))};
    const auto added = add_wall(editor.world, args.text("NAME"), line);
    if (!added) return added.error();
    editor.history.name_step(args.text("NAME"), "add " + args.text("NAME"));
    return Json();
}

Reply run_opening(Editor& editor, const Arguments& args) {
    const auto wall = editor.world.named(args.text("wall"));
    if (!wall) return wall.error();
    const WallHole hole{
        {}, args.number("at"), args.number("width"), args.number("height"), args.number("sill")};
    const auto added = add_opening(editor.world, args.text("NAME"), **wall, hole);
    if (!added) return added.error();
    editor.history.name_step(args.text("NAME"));
    return Json();
}

Reply add_flight(Editor& editor, const Arguments& args, Structure::Form form) {
    const vec3 size = args.vector("size");
    ObjectSpec spec = shape_filling(form, {{}, size / 2.0F});
    spec.name = args.text("NAME");
    spec.pose = {args.vector("at"), yaw_pitch_roll(to_radians(args.number("yaw")))};
    const auto added = editor.world.add(std::move(spec));
    if (!added) return added.error();
    editor.history.name_step(args.text("NAME"));
    return Json();
}

Argument built_length(std::string_view name) {
    return arg::number(name, 0.01, largest_built);
}

}  // namespace

void PlacementMode::declare_building_commands(Controls& controls) {
    const auto add_for_any_mode = [&](Command command) {
        command.in_any_mode = true;
        controls.commands.push_back(std::move(command));
    };
    const Argument base = maybe(arg::number("base", -largest_built, largest_built));
    const Argument thickness = maybe(arg::number("thickness", 0.01, 10));
    const Argument sill = maybe(arg::number("sill", 0, largest_built));
    add_for_any_mode({"wall",
                      {arg::text("NAME"), arg::plan_point("from"), arg::plan_point("to"),
                       maybe(built_length("height")), thickness, base},
                      "Adds a wall along this centre line. Ends that meet are joined, and a closed loop gets "
                      "a floor and a ceiling.",
                      on_editor(run_wall)});
    add_for_any_mode({"opening",
                      {arg::text("NAME"), arg::text("wall"), arg::number("at"), built_length("width"),
                       built_length("height"), sill},
                      "Cuts a hole through a built wall. at= is the distance from the wall's start to the "
                      "middle of the hole.",
                      on_editor(run_opening)});
    const std::vector flight{arg::text("NAME"), arg::vector("at"), arg::vector("size", 0.01, largest_built),
                             maybe(arg::number("yaw"))};
    add_for_any_mode(
        {"ramp", flight,
         "Adds a ramp that fills size= and climbs toward its own -Z. at= is the middle of its underside.",
         [this](const Arguments& args) { return add_flight(editor_, args, Structure::Form::ramp); }});
    add_for_any_mode(
        {"stairs", flight,
         "Adds stairs that fill size= and climb toward their own -Z, with risers of about 17.5 cm. at= is "
         "the middle of their underside.",
         [this](const Arguments& args) { return add_flight(editor_, args, Structure::Form::stairs); }});
    declare_build_tool_commands(controls);
}

}  // namespace diorama
