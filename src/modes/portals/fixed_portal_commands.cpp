#include "modes/portals/fixed_portal_commands.h"

#include "core/json.h"
#include "editor/portal_tools/portal_edits.h"
#include "modes/portals/portal_tool.h"
#include "world/portal_surface.h"

namespace diorama {
namespace {

Reply add_named(World& world, const Arguments& args) {
    ObjectId parent;
    if (args.has("parent")) {
        const auto found = world.named(args.text("parent"));
        if (!found) return found.error();
        parent = (*found)->id;
    }
    const vec3 angles = to_radians(args.vector("rot"));
    ObjectSpec spec{.name = args.text("NAME"),
                    .pose = {args.vector("at"), yaw_pitch_roll(angles.x, angles.y, angles.z)},
                    .size = {args.pair("size"), 0}};
    if (args.has("color")) spec.color = args.vector("color");
    const auto added = add_fixed_portal(world, std::move(spec), parent);
    if (!added) return added.error();
    return Json();
}

Reply link_named(World& world, const Arguments& args) {
    const auto first = world.named(args.text("A"));
    if (!first) return first.error();
    const auto second = world.named(args.text("B"));
    if (!second) return second.error();
    const auto join = args.toggle("reshape") ? link_reshaped : link_portals;
    if (const Status linked = join(world, **first, **second); !linked) return linked.error();
    return Json{{"scale", json_of((*second)->size.y / (*first)->size.y)}};
}

Reply unlink_named(World& world, const Arguments& args) {
    const auto portal = portal_named(world, args.text("A"));
    if (!portal) return portal.error();
    unlink_portal(world, **portal);
    return Json();
}

Reply run_size(Stage& stage, const Object& portal, const Arguments& args) {
    if (args.has("measures") == (args.has("size") || args.has("scale")))
        return fail("give size=W,H, scale=K or both; or else measures=W,H,K");
    const Object* partner = partner_of(stage.world, portal);
    const float old_scale = partner ? portal.size.y / partner->size.y : 1;
    const vec3 measures =
        args.vector("measures", {args.pair("size", portal.size), args.number("scale", old_scale)});
    if (measures.z <= 0) return fail("the scale must be over 0");
    const bool is_rescaled = std::abs(measures.z / old_scale - 1) > 1e-5F;
    if (is_rescaled && !partner) return fail("'{}' has no partner to be scaled against", portal.name);
    // A new scale alone sizes this end, and leaves the other.
    const bool follows_scale = is_rescaled && !args.has("size") && vec2(measures) == vec2(portal.size);
    const vec2 size = follows_scale ? vec2(partner->size) * measures.z : vec2(measures);
    const Status resized =
        resize_portal(stage.world, portal, size, is_rescaled ? std::optional(measures.z) : std::nullopt);
    if (!resized) return resized.error();
    stage.history.name_step(portal.name, "resize " + portal.name);
    return Json{{"width", json_of(size.x)}, {"height", json_of(size.y)}, {"scale", json_of(measures.z)}};
}

Reply run_turn(Stage& stage, const Object& portal, const Arguments& args) {
    const float degrees = args.number("by");
    if (degrees == 0) return Json();
    const Opening opening = opening_of(portal);
    const auto is_on_wall = [&](float side) {
        const Ray inward{opening.pose.point({side * opening.half_size.x, 0, 0.01F}), -opening.normal()};
        return surface_probe(stage.world)(inward, opening.lift + 0.03F).has_value();
    };
    if (std::abs(degrees) != 180 && std::abs(opening.normal().y) < 0.99F && is_on_wall(-0.5F) &&
        is_on_wall(0.5F))
        return fail("'{}' lies on a wall, and would turn into it; drag it away first", portal.name);
    // Half a turn about the vertical would leave one that lies flat facing the same way.
    const quat rotation = std::abs(degrees) == 180
                              ? portal.pose.rotation * about_face.rotation
                              : yaw_pitch_roll(to_radians(degrees)) * portal.pose.rotation;
    stage.world.place(portal.id, {portal.pose.position, glm::normalize(rotation)});
    return Json();
}

Reply run_rim(Stage& stage, const Object& portal, const Arguments& args) {
    if (!args.has("color") && !args.has("show")) return fail("give color=R,G,B or show=on|off");
    const bool shows = args.toggle("show", true);
    if (!shows && args.has("color")) return fail("show=off goes without color=");
    std::optional<vec3> color;
    if (shows) color = args.vector("color", portal.color.value_or(rim_colors.front().color));
    set_rim(stage.world, portal, color);
    if (const Object* partner = partner_of(stage.world, portal); partner && !args.toggle("alone"))
        set_rim(stage.world, *partner, color);
    stage.history.name_step(portal.name, "change the rim of " + portal.name);
    return Json();
}

Reply run_remove(Stage& stage, const Object& portal, const Arguments& /*args*/) {
    remove_fixed_portal(stage.world, portal);
    return Json();
}

}  // namespace

void add_fixed_portal_commands(Stage& stage, const std::function<const Object*()>& selected,
                               std::vector<Command>& commands) {
    World& world = stage.world;
    const auto on_portal = [&](Reply (*run)(Stage&, const Object&, const Arguments&)) {
        return [&stage, selected, run](const Arguments& args) -> Reply {
            if (!args.has("NAME"))
                return selected() ? run(stage, *selected(), args)
                                  : Reply(fail("give a NAME, or select a portal"));
            const auto portal = portal_named(stage.world, args.text("NAME"));
            return portal ? run(stage, **portal, args) : Reply(portal.error());
        };
    };
    const Argument name = maybe(arg::text("NAME"));
    commands.insert(
        commands.end(),
        {{"add_portal",
          {arg::text("NAME"), arg::vector("at"), maybe(arg::vector("rot")), arg::pair("size"),
           maybe(arg::text("parent")), maybe(arg::vector("color", 0, 1))},
          "Adds a fixed portal, which is entered from its own -Z. With a colour it has a rim.",
          [&world](const Arguments& args) { return add_named(world, args); }},
         {"link",
          {arg::text("A"), arg::text("B"), maybe(arg::toggle("reshape"))},
          "Links two fixed portals with the same aspect ratio; reshape=on gives B the ratio of A. Portals of "
          "different sizes scale whatever passes through.",
          [&world](const Arguments& args) { return link_named(world, args); }},
         {"unlink",
          {arg::text("A")},
          "Unlinks a fixed portal from its partner, which shuts both.",
          [&world](const Arguments& args) { return unlink_named(world, args); }},
         {"size_portal",
          {name, maybe(arg::pair("size")), maybe(arg::number("scale", 0.001, 1000)),
           maybe(arg::vector("measures"))},
          "Resizes a fixed portal, and its partner in proportion. scale= is its size divided by its "
          "partner's. measures= gives width, height and scale together.",
          on_portal(run_size)},
         {"turn_portal",
          {name, arg::number("by", -180, 180)},
          "Turns a fixed portal to the left by this many degrees. 180 flips it to face the other way, at any "
          "tilt.",
          on_portal(run_turn)},
         {"rim",
          {name, maybe(arg::vector("color", 0, 1)), maybe(arg::toggle("show")), maybe(arg::toggle("alone"))},
          "Colours, shows or hides the rims of a pair of fixed portals. alone=on changes only this end.",
          on_portal(run_rim)},
         {"remove_portal", {name}, "Removes a fixed portal, and shuts its partner.", on_portal(run_remove)}});
}

}  // namespace diorama
