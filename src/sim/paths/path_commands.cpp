// The commands that give a platform a path. They number its stops from 1, and speak of them in the world.
#include "core/json.h"
#include "modes/command_parts.h"
#include "sim/commands.h"
#include "sim/paths/path_edits.h"
#include "sim/session.h"

namespace diorama {
namespace {

constexpr double longest_wait = 3600;

/// A platform's path while a command changes it.
struct PathDraft {
    const World& world;
    const Object& platform;
    Pose frame;  ///< Of the stops.
    PlatformPath path;
};

Json path_answer(const Stage& stage, const Object& platform) {
    Json stops = Json::array();
    if (!platform.path) return {{"stops", std::move(stops)}};
    const PlatformPath& path = *platform.path;
    for (const PlatformPath::Stop& stop : path.stops) {
        const Pose pose = first_stop_of(stage, platform) * stop.pose;
        stops.push_back(
            {{"pos", json_of(pose.position)}, {"rot", json_of(pose.rotation)}, {"wait", json_of(stop.wait)}});
    }
    return {{"stops", std::move(stops)},
            {"speed", json_of(path.speed)},
            {"turn", json_of(path.turn_degrees_per_second)},
            {"loop", path.loops},
            {"period", json_of(path.period())}};
}

/// Where its origin is when it is turned so, and lies against the surface along the ray, about that point.
Result<vec3> place_against(const PathDraft& draft, quat rotation, const Ray& ray) {
    const World& world = draft.world;
    const auto is_other = [&](const Object& other) { return !world.is_within(other.id, draft.platform.id); };
    // A platform goes through no portal, so it cannot stop at what is seen in one.
    const Trace trace =
        world.ray(ray, static_cast<float>(largest_number), {.fixed_only = true, .accept = is_other});
    if (!trace.hit) return fail("there is nothing there to stop at");
    if (trace.gates() > 0) return fail("a path cannot lead through a portal");
    const Hit& hit = *trace.hit;
    const Pose turn = Pose{vec3(0), rotation} * inverse(draft.platform.pose);
    Aabb bounds;
    float depth = std::numeric_limits<float>::lowest();
    for (const ObjectId member : world.family(draft.platform.id)) {
        const auto own = world[member].box();
        if (!own) continue;
        const Obb box = turn * *own;
        bounds.add(box.bounds());
        depth = std::max(depth, box.extent_along(hit.normal) - glm::dot(box.pose.position, hit.normal));
    }
    if (bounds.empty()) return hit.point;
    return hit.point - bounds.center() + hit.normal * (depth + glm::dot(bounds.center(), hit.normal));
}

/// What is left out stays.
Status read_stop(const PathDraft& draft, const Arguments& args, PlatformPath::Stop& stop) {
    const auto ray = optional_ray(args);
    if (!ray) return ray.error();
    if (args.has("at") + args.has("by") + ray->has_value() > 1)
        return fail("give one of at=, by=, or from= and dir=");
    const quat to_frame = glm::conjugate(draft.frame.rotation);
    if (args.has("rot")) {
        const vec3 angles = to_radians(args.vector("rot"));
        stop.pose.rotation = glm::normalize(to_frame * yaw_pitch_roll(angles.x, angles.y, angles.z));
    }
    if (args.has("at")) stop.pose.position = draft.frame.local_point(args.vector("at"));
    stop.pose.position += to_frame * args.vector("by");
    if (*ray) {
        const auto place = place_against(draft, draft.frame.rotation * stop.pose.rotation, **ray);
        if (!place) return place.error();
        stop.pose.position = draft.frame.local_point(*place);
    }
    stop.wait = args.number("wait", stop.wait);
    return {};
}

Status check_has_path(const PathDraft& draft) {
    if (draft.platform.path) return {};
    return fail("'{}' has no path; add_stop gives it one", draft.platform.name);
}

Result<int> stop_index(const PathDraft& draft, const Arguments& args, std::string_view name) {
    const int number = args.integer(name);
    if (number <= std::ssize(draft.path.stops)) return number - 1;
    if (const Status has = check_has_path(draft); !has) return has.error();
    return fail("'{}' has {} stops, and no stop {}", draft.platform.name, draft.path.stops.size(), number);
}

Status add_path_stop(PathDraft& draft, const Arguments& args) {
    std::vector<PlatformPath::Stop>& stops = draft.path.stops;
    if (stops.size() == most_path_stops) return fail("a path can have at most {} stops", most_path_stops);
    if (!args.has("at") && !args.has("by") && !args.has("rot") && !args.has("from"))
        return fail("say where the stop is: at=, by=, rot=, or from= and dir=");
    int before = static_cast<int>(stops.size()) - 1;
    if (args.has("after")) {
        const auto index = stop_index(draft, args, "after");
        if (!index) return index.error();
        before = *index;
    }
    PlatformPath::Stop stop{stops[before].pose};
    if (Status read = read_stop(draft, args, stop); !read) return read;
    stops.insert(stops.begin() + before + 1, stop);
    return {};
}

Status set_path_stop(PathDraft& draft, const Arguments& args) {
    if (Status has = check_has_path(draft); !has) return has;
    const auto index = stop_index(draft, args, "N");
    if (!index) return index.error();
    return read_stop(draft, args, draft.path.stops[*index]);
}

Status remove_path_stop(PathDraft& draft, const Arguments& args) {
    if (Status has = check_has_path(draft); !has) return has;
    const auto index = stop_index(draft, args, "N");
    if (!index) return index.error();
    draft.path.stops.erase(draft.path.stops.begin() + *index);
    return {};
}

Status set_path_motion(PathDraft& draft, const Arguments& args) {
    PlatformPath& path = draft.path;
    path.speed = args.number("speed", path.speed);
    path.turn_degrees_per_second = args.number("turn", path.turn_degrees_per_second);
    path.loops = args.toggle("loop", path.loops);
    return check_has_path(draft);
}

Status clear_path(PathDraft& draft, const Arguments& /*args*/) {
    draft.path = {};
    return check_has_path(draft);
}

using PathChange = Status (*)(PathDraft&, const Arguments&);

Reply change_path(Stage& stage, const Arguments& args, PathChange change) {
    const auto found = stage.world.named(args.text("NAME"));
    if (!found) return found.error();
    const Object& platform = **found;
    // One that has been loosened or grouped since can still be rid of its path.
    if (change != clear_path) {
        if (const Status takes = check_takes_path(stage.world, platform); !takes) return takes.error();
    }
    PathDraft draft{stage.world, platform, first_stop_of(stage, platform),
                    platform.path ? *platform.path : PlatformPath()};
    if (const Status changed = change(draft, args); !changed) return changed.error();
    stage.history.name_step(platform.name);
    const std::size_t stops = draft.path.stops.size();
    if (check_takes_path(stage.world, platform)) {
        give_path(stage, platform, std::move(draft.path));
    } else {
        stage.world.set_path(platform.id, nullptr);
    }
    return Json{{"stops", stops > 1 ? stops : 0}};
}

}  // namespace

void add_path_commands(Session& session, std::vector<Command>& commands) {
    Stage& stage = session.simulation().stage();
    const auto add = [&](std::string_view verb, std::vector<Argument> arguments, std::string_view help,
                         PathChange change) {
        arguments.insert(arguments.begin(), arg::text("NAME"));
        commands.push_back({verb, std::move(arguments), help, [&stage, change](const Arguments& args) {
                                return change_path(stage, args, change);
                            }});
    };
    const Argument number = arg::integer("N", 1, most_path_stops);
    const Argument at = maybe(arg::vector("at"));
    const Argument by = maybe(arg::vector("by"));
    const Argument rot = maybe(arg::vector("rot"));
    const Argument wait = maybe(arg::number("wait", 0, longest_wait));
    const Argument from = maybe(arg::vector("from"));
    const Argument dir = maybe(arg::direction("dir"));
    add("add_stop", {at, by, rot, wait, from, dir, maybe(arg::integer("after", 1, most_path_stops))},
        "Adds a waypoint to a moving platform's path: at= a position, by= an offset from the previous stop, "
        "or against the surface that a ray hits.",
        add_path_stop);
    add("set_stop", {number, at, by, rot, wait, from, dir},
        "Changes one waypoint of a path. Stop 1 is the start. Values that you leave out are kept.",
        set_path_stop);
    add("remove_stop", {number}, "Removes one waypoint from a path.", remove_path_stop);
    add("set_path",
        {maybe(arg::number("speed", 0.01, 100)), maybe(arg::number("turn", 0.1, 3600)),
         maybe(arg::toggle("loop"))},
        "Sets a path's top speed, its top turn rate in degrees a second, and whether it loops or goes back "
        "and forth.",
        set_path_motion);
    add("clear_path", {}, "Removes a platform's path, and leaves the platform at its start.", clear_path);
    commands.push_back({"path",
                        {arg::text("NAME")},
                        "Reports a platform's stops, its speeds, and the seconds that one round takes.",
                        [&stage](const Arguments& args) -> Reply {
                            const auto found = stage.world.named(args.text("NAME"));
                            if (!found) return found.error();
                            return path_answer(stage, **found);
                        },
                        Effect::asks});
}

}  // namespace diorama
