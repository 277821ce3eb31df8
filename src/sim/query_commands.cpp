#include "core/json.h"
#include "sim/commands.h"
#include "sim/session.h"

namespace diorama {
namespace {

Json pose_fields(const Pose& pose) {
    return {{"pos", json_of(pose.position)}, {"rot", json_of(pose.rotation)}};
}

Json camera_state(const GameCamera& camera) {
    const Lens& lens = camera.now.lens;
    Json state = pose_fields(camera.now.pose);
    state["fov"] = json_of(lens.fov_degrees);
    state["ortho"] = lens.orthographic() ? json_of(lens.ortho_half_height) : Json();
    state["near"] = json_of(lens.near_distance);
    state["far"] = json_of(lens.far_distance);
    state["teleports"] = camera.teleports;
    return state;
}

Reply object_state(const Simulation& simulation, std::string_view name) {
    if (name == "camera") return camera_state(simulation.stage().camera);
    const World& world = simulation.stage().world;
    const auto found = world.named(name);
    if (!found) return found.error();
    const Object& object = **found;

    Json state = pose_fields(object.pose);
    state["vel"] = json_of(object.velocity);
    state["spin"] = json_degrees(object.spin);
    state["bounds"] = json_of(world.bounds(object.id));
    state["opacity"] = 1.0;
    state["teleports"] = object.teleports;
    state["clones"] = Json::array();
    for (const SpaceMap& map : world.clones(object.id))
        state["clones"].push_back(pose_fields(map * object.pose));
    state["scale"] = json_of(object.scale);
    state["parent"] = object.parent ? Json(world[object.parent].name) : Json();
    state["mass"] = json_of(world.body_mass(object.id));
    for (const FlagName& flag : flag_names)
        state["flags"][std::string(flag.name)] = object.flags.*flag.member;
    simulation.describe(object.id, state);
    return state;
}

Json cast_ray(const World& world, const Ray& ray) {
    const Trace trace = world.ray(ray, static_cast<float>(largest_number));
    const std::optional<Hit>& hit = trace.hit;
    return {{"hit", hit.has_value()},
            {"point", hit ? json_of(hit->point) : Json()},
            {"normal", hit ? json_of(hit->normal) : Json()},
            {"object", hit ? Json(world[hit->object].name) : Json()},
            {"portals", trace.gates()},
            {"distance", hit ? json_of(trace.distance) : Json()}};
}

Json object_names(const World& world) {
    Json names = Json::array();
    for (const Object* object : world.objects()) names.push_back(object->name);
    return {{"names", std::move(names)}};
}

Json take_events(Stage& stage) {
    Json events = Json::array();
    for (const Event& event : stage.take_events())
        events.push_back({{"tick", event.tick}, {"type", event.type}, {"name", event.name}});
    return {{"events", std::move(events)}};
}

Reply command_help(const Session& session, const std::string& verb) {
    std::vector<const Command*> known = session.simulation().commands();
    for (const Command& command : session.window_commands) known.push_back(&command);
    Json commands = Json::array();
    for (const Command* command : known) {
        if (verb.empty() || verb == command->verb)
            commands.push_back({{"usage", usage(*command)}, {"help", command->help}});
    }
    if (commands.empty()) return unknown_verb(verb, known);
    return Json{{"commands", std::move(commands)}};
}

}  // namespace

void add_query_commands(Session& session, std::vector<Command>& commands) {
    Simulation& simulation = session.simulation();
    Stage& stage = simulation.stage();
    const auto add = [&](std::string_view verb, std::vector<Argument> arguments, std::string_view help,
                         std::function<Reply(const Arguments&)> run) {
        commands.push_back({verb, std::move(arguments), help, std::move(run), Effect::asks});
    };
    add("list", {}, "Lists the names of all objects.",
        [&](const Arguments&) { return object_names(stage.world); });
    add("state", {arg::text("NAME")},
        "Reports the position, motion and flags of an object, or the camera's position and lens.",
        [&](const Arguments& args) { return object_state(simulation, args.text("NAME")); });
    add("ray", {arg::vector("from"), arg::direction("dir")},
        "Casts a ray, through portals too, and reports the first solid object that it hits.",
        [&](const Arguments& args) { return cast_ray(stage.world, args.ray()); });
    add("events", {}, "Lists the events since the last call.",
        [&](const Arguments&) { return take_events(stage); });
    add("hash", {}, "Reports a hash of the whole simulation state.", [&](const Arguments&) {
        return Json{{"hash", fmt::format("{:016x}", simulation.hash())}};
    });
    add("help", {maybe(arg::text("VERB"))}, "Shows the syntax of one command, or of all.",
        [&](const Arguments& args) { return command_help(session, args.text("VERB")); });
}

}  // namespace diorama
