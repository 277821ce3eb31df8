#include "core/json.h"
#include "editor/building/wall_moves.h"
#include "editor/edits.h"
#include "modes/command_parts.h"
#include "sim/commands.h"
#include "sim/paths/path_edits.h"
#include "sim/session.h"

namespace diorama {
namespace {

quat rotation_of(const Arguments& args) {
    const vec3 angles = to_radians(args.vector("rot"));
    return yaw_pitch_roll(angles.x, angles.y, angles.z);
}

/// Any object but the character, which its modes own.
Result<const Object*> editable(const World& world, std::string_view name) {
    auto object = world.named(name);
    if (object && (*object)->kind == Kind::character)
        return fail("the character can only be moved; it comes and goes with follow and portals");
    return object;
}

std::vector<Argument> shape_arguments(Argument extent) {
    return {arg::text("NAME"),
            arg::vector("at"),
            std::move(extent),
            maybe(arg::vector("rot")),
            maybe(arg::number("mass", 0)),
            maybe(arg::vector("vel")),
            maybe(arg::vector("spin")),
            maybe(arg::vector("color", 0, 1)),
            maybe(arg::text("parent")),
            maybe(arg::number("bounce", 0, 1)),
            maybe(arg::number("friction", 0, 10))};
}

Reply add_shape(World& world, const Arguments& args, Kind kind, vec3 size) {
    if (const Status solid = check_box_size(size, args.number("mass")); !solid)
        return fail("size: {}", solid.error().message);
    ObjectId parent;
    if (args.has("parent")) {
        const auto found = editable(world, args.text("parent"));
        if (!found) return found.error();
        parent = (*found)->id;
    }
    ObjectSpec spec{args.text("NAME"),
                    kind,
                    {args.vector("at"), rotation_of(args)},
                    size,
                    args.vector("vel"),
                    to_radians(args.vector("spin")),
                    args.number("mass")};
    spec.flags.loose = spec.mass > 0;
    spec.bounce = args.number("bounce", kind == Kind::sphere ? sphere_bounce : spec.bounce);
    spec.friction = args.number("friction", spec.friction);
    spec.color = args.vector("color", spec.flags.loose ? vec3(0.87F, 0.62F, 0.36F) : vec3(0.8F));
    const auto added = world.add(std::move(spec), parent);
    if (!added) return added.error();
    return Json();
}

Reply move_object(Simulation& simulation, const Arguments& args) {
    World& world = simulation.stage().world;
    const auto found = world.named(args.text("NAME"));
    if (!found) return found.error();
    const Object& object = **found;
    const auto position = if_given(args, "at", args.vector("at"));
    const auto rotation = if_given(args, "rot", rotation_of(args));
    const auto velocity = if_given(args, "vel", args.vector("vel"));
    const auto spin = if_given(args, "spin", to_radians(args.vector("spin")));
    if (object.kind == Kind::character) {
        simulation.hero().relocate(position, rotation, velocity);
        return Json();
    }
    if ((velocity || spin) && object.on_path)
        return fail("'{}' goes by a path; set_path changes its speed, and clear_path frees it", object.name);
    if (position || rotation) {
        if (is_slab_of_room(object) && !object.body)
            return fail("'{}' follows its walls; move those", object.name);
        // The place is that of its start, which takes the path along.
        if (object.path && check_takes_path(world, object)) send_to_first_stop(simulation.stage(), object);
        const Pose old = object.pose;
        const auto walls =
            is_standing_wall(object) ? joined_lines(wall_lines(world)) : std::vector<WallLine>();
        world.place(object.id, {position.value_or(old.position), rotation.value_or(old.rotation)});
        follow_moved_wall(world, walls, object.id, object.pose * inverse(old));
    }
    const Object& mover = object.body ? world[object.body] : object;
    if (velocity || spin)
        world.set_velocity(mover.id, velocity.value_or(mover.velocity), spin.value_or(mover.spin));
    return Json();
}

Reply remove_object(World& world, const Arguments& args) {
    const auto object = editable(world, args.text("NAME"));
    if (!object) return object.error();
    world.remove((*object)->id);
    return Json();
}

Reply group_objects(World& world, const Arguments& args) {
    std::vector<ObjectId> members;
    Aabb bounds;
    for (const std::string& name : args.texts("MEMBER")) {
        const auto member = editable(world, name);
        if (!member) return member.error();
        members.push_back((*member)->id);
        bounds.add(world.bounds((*member)->id));
    }
    const auto group = world.add_group(args.text("NAME"), {bounds.center()}, members);
    if (!group) return group.error();
    return Json();
}

Reply ungroup_object(World& world, const Arguments& args) {
    const auto found = editable(world, args.text("NAME"));
    if (!found) return found.error();
    const Object& object = **found;
    if (object.kind != Kind::group && object.children.empty())
        return fail("'{}' is not a group", object.name);
    release_children(world, object.id);
    if (object.kind == Kind::group) world.remove(object.id);
    return Json();
}

Reply flag_object(World& world, const Arguments& args) {
    const FlagName& flag = flag_names.at(args.choice("FLAG"));
    const auto object =
        flag.member == &Flags::loose ? editable(world, args.text("NAME")) : world.named(args.text("NAME"));
    if (!object) return object.error();
    if (flag.member == &Flags::loose && args.toggle("STATE") && (*object)->kind == Kind::portal)
        return fail("'{}' is a fixed portal, and has no body to fall with", (*object)->name);
    world.set_flag((*object)->id, flag.member, args.toggle("STATE"));
    return Json();
}

Reply set_in_the_way(Stage& stage, const Arguments& args, bool on) {
    const std::vector<std::string> names = args.texts("NAME");
    for (const std::string& name : names) {
        if (const auto object = stage.world.named(name); !object) return object.error();
    }
    for (const std::string& name : names) {
        for (const auto flag : {&Flags::shown, &Flags::solid})
            stage.world.set_flag(stage.world.find(name)->id, flag, on);
    }
    stage.history.name_step(
        names.front(), fmt::format("{} {}{}", on ? "put back" : "take away", names.front(),
                                   names.size() > 1 ? fmt::format(" and {} more", names.size() - 1) : ""));
    return Json();
}

Reply set_spawn(World& world, const Arguments& args) {
    Spawn spawn = world.spawn();
    spawn.feet = args.vector("at", spawn.feet);
    if (args.has("yaw")) spawn.yaw = to_radians(args.number("yaw"));
    world.set_spawn(spawn);
    return Json{{"pos", json_of(spawn.feet)}, {"yaw", json_degrees(spawn.yaw)}};
}

}  // namespace

void add_object_commands(Session& session, std::vector<Command>& commands) {
    Simulation& simulation = session.simulation();
    World& world = simulation.stage().world;
    const auto on_world = [&](auto run) {
        return [&world, run](const Arguments& args) { return run(world, args); };
    };
    std::vector<std::string_view> flags;
    flags.reserve(flag_names.size());
    for (const FlagName& flag : flag_names) flags.push_back(flag.name);

    commands.push_back(
        {"box", shape_arguments(arg::vector("size", 0)),
         "Adds a box. Without a mass it is static, and counts as part of the room.",
         [&](const Arguments& args) { return add_shape(world, args, Kind::box, args.vector("size")); }});
    commands.push_back({"sphere", shape_arguments(arg::number("radius", 1e-4)), "Adds a sphere.",
                        [&](const Arguments& args) {
                            return add_shape(world, args, Kind::sphere, vec3(2 * args.number("radius")));
                        }});
    commands.push_back(
        {"move",
         {arg::text("NAME"), maybe(arg::vector("at")), maybe(arg::vector("rot")), maybe(arg::vector("vel")),
          maybe(arg::vector("spin"))},
         "Sets an object's position, rotation or velocity. Values that you leave out are kept.",
         [&](const Arguments& args) { return move_object(simulation, args); }});
    commands.push_back(
        {"remove", {arg::text("NAME")}, "Removes an object and its children.", on_world(remove_object)});
    commands.push_back({"group",
                        {arg::text("NAME"), arg::texts("MEMBER")},
                        "Makes objects the children of a new group.",
                        on_world(group_objects)});
    commands.push_back(
        {"ungroup", {arg::text("NAME")}, "Removes a group and keeps its members.", on_world(ungroup_object)});
    commands.push_back({"flag",
                        {arg::text("NAME"), arg::choice("FLAG", flags), arg::toggle("STATE")},
                        "Sets a flag on an object. Every flag except loose is set on its children too.",
                        on_world(flag_object)});
    commands.push_back(
        {"take_away",
         {arg::texts("NAME")},
         "Hides objects and turns their collision off (the flags shown and solid), as one edit.",
         [&](const Arguments& args) { return set_in_the_way(simulation.stage(), args, false); }});
    commands.push_back(
        {"put_back",
         {arg::texts("NAME")},
         "Reverses take_away: makes objects shown and solid again.",
         [&](const Arguments& args) { return set_in_the_way(simulation.stage(), args, true); }});
    commands.push_back({"spawn",
                        {maybe(arg::vector("at")), maybe(arg::number("yaw"))},
                        "Sets the character's spawn point. With no options, reports it.",
                        on_world(set_spawn)});
}

}  // namespace diorama
