// The commands that make and link fixed portals. Moving and removing them are the world's own.
#include "core/json.h"
#include "modes/portals/portal_mode.h"
#include "world/fixed_portals.h"

namespace diorama {
namespace {

Reply add_fixed_portal(World& world, const Arguments& args) {
    const vec2 size = args.pair("size");
    if (std::min(size.x, size.y) < least_portal_side || std::max(size.x, size.y) > greatest_portal_side)
        return fail("size: a portal's sides must be from {} to {} m", least_portal_side,
                    greatest_portal_side);
    ObjectId parent;
    if (args.has("parent")) {
        const auto found = world.named(args.text("parent"));
        if (!found) return found.error();
        if ((*found)->body || (*found)->kind == Kind::character)
            return fail("'{}' moves freely; a portal rides only on what is fixed, or on a platform",
                        (*found)->name);
        parent = (*found)->id;
    }
    const vec3 angles = to_radians(args.vector("rot"));
    ObjectSpec spec{.name = args.text("NAME"),
                    .kind = Kind::portal,
                    .pose = {args.vector("at"), yaw_pitch_roll(angles.x, angles.y, angles.z)},
                    .size = {size, 0}};
    if (args.has("color")) spec.color = args.vector("color");
    if (parent) {
        spec.velocity = world.velocity_at(parent, spec.pose.position);
        spec.spin = world[parent].spin;
    }
    const auto added = world.add(std::move(spec), parent);
    if (!added) return added.error();
    return Json();
}

Reply link_named(World& world, const Arguments& args) {
    const auto first = world.named(args.text("A"));
    if (!first) return first.error();
    const auto second = world.named(args.text("B"));
    if (!second) return second.error();
    if (const Status linked = link_portals(world, **first, **second); !linked) return linked.error();
    return Json{{"scale", json_of((*second)->size.y / (*first)->size.y)}};
}

Reply unlink_named(World& world, const Arguments& args) {
    const auto portal = world.named(args.text("A"));
    if (!portal) return portal.error();
    if ((*portal)->kind != Kind::portal) return fail("'{}' is not a fixed portal", (*portal)->name);
    unlink_portal(world, **portal);
    return Json();
}

}  // namespace

void add_fixed_portal_commands(World& world, std::vector<Command>& commands) {
    commands.push_back({"add_portal",
                        {arg::text("NAME"), arg::vector("at"), maybe(arg::vector("rot")), arg::pair("size"),
                         maybe(arg::text("parent")), maybe(arg::vector("color", 0, 1))},
                        "Adds a fixed portal, which is entered from its own -Z. With a colour it has a rim.",
                        [&world](const Arguments& args) { return add_fixed_portal(world, args); }});
    commands.push_back(
        {"link",
         {arg::text("A"), arg::text("B")},
         "Joins two fixed portals of one shape. If they differ in size, they scale what passes.",
         [&world](const Arguments& args) { return link_named(world, args); }});
    commands.push_back({"unlink",
                        {arg::text("A")},
                        "Shuts a fixed portal and the one that it is linked to.",
                        [&world](const Arguments& args) { return unlink_named(world, args); }});
}

}  // namespace diorama
