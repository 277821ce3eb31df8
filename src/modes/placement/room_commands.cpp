// The commands for the room as a whole: its frame, and the routes through it.
#include "core/json.h"
#include "modes/command_parts.h"
#include "modes/placement/placement_mode.h"

namespace diorama {
namespace {

Reply set_room_frame(Editor& editor, const Arguments& args) {
    World& world = editor.world;
    const auto ray = optional_ray(args);
    if (!ray) return ray.error();
    if (args.has("AS") + args.has("yaw") + ray->has_value() > 1)
        return fail("give one of detected, yaw=, or from= and dir=");
    editor.history.name_step("room frame");
    if (args.has("AS")) world.choose_wall_yaw(std::nullopt);
    if (args.has("yaw")) world.choose_wall_yaw(to_radians(args.number("yaw")));
    if (*ray) {
        const auto hit = pointed_at(world, **ray, PointerFilter::room, {});
        if (!hit || std::abs(hit->normal.y) > 0.9F) return fail("there is no wall there to line up with");
        world.choose_wall_yaw(std::remainder(yaw_of(hit->normal), glm::radians(90.0F)));
    }
    return Json{{"yaw", json_degrees(world.wall_yaw())}, {"detected", !world.chosen_wall_yaw()}};
}

Reply list_routes(Editor& editor, const Arguments& /*args*/) {
    Json all = Json::array();
    for (const CutOffFloor& floor : editor.routes.finish()) {
        all.push_back({{"blocker", floor.blocker},
                       {"area", json_of(floor.area)},
                       {"pos", json_of(floor.places.front())}});
    }
    return Json{{"cut_off", std::move(all)}};
}

}  // namespace

void PlacementMode::declare_room_commands(Controls& controls) {
    controls.commands.push_back(
        {"room_frame",
         {maybe(arg::choice("AS", {"detected"})), maybe(arg::number("yaw", -360, 360)),
          maybe(arg::vector("from")), maybe(arg::direction("dir"))},
         "Reports or sets the yaw of the room frame, the axes that the grid follows: as detected, in "
         "degrees, or from the wall that a ray hits.",
         on_editor(set_room_frame)});
    controls.commands.push_back(
        {.verb = "routes",
         .help = "Lists the areas of floor that the character cannot reach because of furniture.",
         .run = on_editor(list_routes),
         .effect = Effect::asks,
         .prepare = [this] { return editor_.routes.prepare(); }});
    controls.keys.push_back({"Ctrl+F", "Grid along this wall", "room_frame {ray}"});
}

}  // namespace diorama
