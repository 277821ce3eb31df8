#include "modes/portals/portal_mode.h"

#include "core/json.h"
#include "modes/all_modes.h"
#include "modes/command_parts.h"
#include "modes/portals/flight_line.h"
#include "world/fixed_portals.h"

namespace diorama {

void PortalMode::start() {
    state_.on = true;
    stage_.world.open_fixed_portals(true);
    pair_.follow_changes();
}

void PortalMode::stop() {
    state_.on = false;
    tool_.take(PortalTool::Use::off);
    hands_.empty();
    pair_.suspend();
    stage_.world.open_fixed_portals(false);
    state_.notice.clear();
}

void PortalMode::forget_world() {
    pair_.set_ends({});
    state_.tool = {};
}

void PortalMode::after_physics() {
    pair_.follow_motion();
    for (auto& portal : state_.ends) {
        if (portal) portal->age = std::min(portal->age + 1, ticks_per_second);
    }
    if (!state_.notice.empty() && --state_.notice_ticks_left == 0) state_.notice.clear();
}

void PortalMode::after_command() {
    tool_.after_command();
    hands_.follow_changes();
    pair_.follow_changes();
}

void PortalMode::describe(ObjectId object, Json& state) const {
    state["carried"] = status().carried == object;
    const Object& portal = stage_.world[object];
    if (portal.kind != Kind::portal) return;
    const Object* partner = partner_of(stage_.world, portal);
    state["linked"] = partner ? Json(partner->name) : Json();
    state["width"] = json_of(portal.size.x);
    state["height"] = json_of(portal.size.y);
    state["rim"] = portal.color ? json_of(*portal.color) : Json();
}

Report PortalMode::report() const {
    const auto [ends, carried, notice] = status();
    Report report;
    for (std::size_t end = 0; end < portal_names.size(); ++end) {
        const auto& portal = ends[end];
        std::string text = "not shot";
        if (portal) {
            const vec2 size = portal->opening.half_size * 2.0F;
            text = fmt::format("{:.2f} by {:.2f} m, {}", size.x, size.y, ends[1 - end] ? "open" : "shut");
        }
        report.lines.push_back({fmt::format("{}: {}", end == 0 ? "Blue" : "Orange", text)});
    }
    report.lines.push_back({"Carrying " + (carried ? stage_.world[carried].name : "nothing")});
    report.buttons = {{"Find room", "find_portals"},
                      {"Close", "portal close"},
                      {"New box", "prop box"},
                      {"New ball", "prop ball"}};
    if (!notice.empty()) report.notice = {notice, Report::Severity::bad};
    tool_.report(report);
    const auto add_switch = [&](const char* label, std::string_view key, bool on) {
        report.buttons.push_back(
            {label, fmt::format("set {} {}", key, on ? "off" : "on"), on, parameters_->at(key).help});
    };
    add_switch("Surfaces", "portal.show.surfaces", looks_.surfaces);
    add_switch("Flight line", "portal.show.flight", looks_.flight);
    return report;
}

void PortalMode::hash(Hasher& hasher) const {
    for (const auto& portal : state_.ends) {
        hasher.add(portal ? 1 : 0);
        if (portal) hasher.add(portal->shot.frame, portal->opening.pose, portal->opening.half_size);
    }
    hasher.add(std::string_view(hands_.held() ? hands_.held()->name : ""));
    hasher.add(state_.hands.grip, state_.hands.map, state_.hands.caught_ticks);
}

void PortalMode::declare_parameters(ParameterTable& table) {
    const Field<PhysicsSettings> physics{stage_.physics, library::physics};
    const Field<FitSettings> fit{settings_.fit, library::portal_fit};
    const Field<CarrySettings> carry{carry_, library::carry};
    table.number("portal.width", settings_.width, 0.05, 20, "m",
                 "Width of a new portal. If it does not fit, both ends shrink, to no less than 0.9 m.");
    table.number("portal.height", settings_.height, 0.05, 20, "m",
                 "Height of a new portal. If it does not fit, both ends shrink, to no less than 1.9 m.");
    // It belongs to a level, and must not follow the user into the next.
    table
        .toggle("portal.shooting", may_shoot_,
                "Whether the player may shoot portals. It is saved with the level.")
        .saved = false;
    table.integer("portal.depth", DIORAMA_FIELD(physics, view_depth), 0, 32, "",
                  "Recursion depth: how many portals deep the camera sees.");
    table.number("portal.max_speed", DIORAMA_FIELD(physics, max_gate_speed), 0.1, 10'000, "m/s",
                 "Speed limit for anything that has passed through a portal.");
    table.number("portal.rim_width", looks_.rim_width, 0, 0.2, "m",
                 "Width of the coloured band inside a portal's edge.");
    table
        .toggle("portal.light", looks_.light,
                "Lets the sun, lamps, soft light and shadows through open portals.")
        .scope = Scope::picture;
    table.color("portal.blue", looks_.colors[0], "The colour of the first portal.");
    table.color("portal.orange", looks_.colors[1], "The colour of the second portal.");
    table.number("portal.fit.flatness", DIORAMA_FIELD(fit, flatness), 0.001, 0.05, "m",
                 "How far a surface may dip and still count as flat enough for a portal.");
    table.number("portal.fit.trim", DIORAMA_FIELD(fit, trim), 0, 0.1, "m",
                 "The thickest trim, such as a skirting board, that a portal can cover.");
    table.number("portal.fit.clearance", DIORAMA_FIELD(fit, clearance), 0, 2, "m",
                 "Furniture within this distance of the surface blocks a portal.");
    table.number("portal.fit.settle", DIORAMA_FIELD(fit, settle), 0, 2, "m",
                 "A wall portal snaps down to the floor if its lower edge is this close to it.");
    table.number("portal.carry.distance", DIORAMA_FIELD(carry, distance), 0.3, 2.5, "m",
                 "How far in front of the character a carried body is held.");
    table.number("portal.carry.stiffness", DIORAMA_FIELD(carry, stiffness), 2, 40, "1/s",
                 "How tightly a carried body follows the character's hands.");
    table.number("portal.carry.patience", DIORAMA_FIELD(carry, patience), 0.05, 5, "s",
                 "If a carried body is stuck for this long, the character drops it.");

    const auto remedies = DIORAMA_FIELD(physics, remedies);
    table.toggle("portal.remedy.clones", DIORAMA_FIELD(remedies, clones),
                 "Clones a body that is partway through. Off: the far half is invisible, has no collision, "
                 "and pops in when the body crosses.");
    table.toggle(
        "portal.remedy.slicing", DIORAMA_FIELD(remedies, slicing),
        "Clips a body and its clone at the portal's plane. Off: both stick out of the backs of their walls.");
    table.toggle("portal.remedy.exit_clip", DIORAMA_FIELD(remedies, exit_clip),
                 "Clips the view at the exit's plane. Off: the exit's wall, and everything behind it, blocks "
                 "the view.");
    table.toggle("portal.remedy.spin", DIORAMA_FIELD(remedies, map_spin),
                 "Rotates angular velocity through the portal. Off: a rolling ball comes out skidding.");
    table.toggle("portal.remedy.cut_opening", DIORAMA_FIELD(remedies, cut_opening),
                 "Removes collision only inside the opening. Off: the whole wall is ignored near a portal, "
                 "so things sink into the rim and the floor.");
    table.toggle("portal.remedy.swept_crossing", DIORAMA_FIELD(remedies, swept_crossing),
                 "Detects crossings along a body's whole path. Off: only a thin trigger volume detects them, "
                 "and fast bodies miss it.");

    table.toggle("portal.show.frames", looks_.frames,
                 "Draws each portal's axes: right red, up green, out blue.");
    table.toggle("portal.show.clones", looks_.clones,
                 "Outlines a body that is in a portal in white, and its clone in green.");
    table.toggle("portal.show.views", looks_.views,
                 "Draws the scissor rectangle of each level of recursion.");
    table.toggle("portal.show.surfaces", looks_.surfaces, "Tints surfaces red if they do not accept portals.")
        .scope = Scope::picture;
    table
        .toggle("portal.show.flight", looks_.flight,
                "Draws the predicted path of a throw of the carried body, or else of the character's fall.")
        .scope = Scope::picture;
}

void PortalMode::declare(Controls& controls) {
    parameters_ = &controls.parameters;
    declare_parameters(controls.parameters);
    const auto find_portals = [this](const Arguments&) {
        if (const Status allowed = check_shooting(); !allowed) return shot_reply(allowed);
        return shot_reply(
            pair_.shoot_both_from(hero_.center() + world_up * 0.4F, yaw_of(hero_.gaze().direction)));
    };
    const auto carry = [this](const Arguments& args) -> Reply {
        const auto object = stage_.world.named(args.text("NAME"));
        return object ? reply_of(hands_.take(**object)) : object.error();
    };
    controls.commands = {
        {"portal",
         {arg::choice("WHICH", {"blue", "orange", "close"}), maybe(arg::vector("from")),
          maybe(arg::direction("dir")), maybe(arg::direction("up"))},
         "Shoots a portal along a ray, or closes both. up= orients a portal on a floor, ceiling or slope.",
         [this](const Arguments& args) { return shoot(args); },
         Effect::plays},
        {"find_portals",
         {},
         "Shoots both portals at walls around the character that have room for them.",
         find_portals,
         Effect::plays},
        {"carry",
         {arg::text("NAME")},
         "Makes the character hold a loose body in front of it.",
         carry,
         Effect::plays},
        {"reach",
         {arg::vector("from"), arg::direction("dir")},
         "Picks up the loose body that a ray hits, if it hits one.",
         [this](const Arguments& args) { return reach(args.ray()); },
         Effect::plays},
        {"drop",
         {},
         "Drops the carried body.",
         [this](const Arguments&) { return release(std::nullopt); },
         Effect::plays},
        {"throw",
         {maybe(arg::number("speed", 0, 1000))},
         "Throws the carried body. The default speed is 8 m/s.",
         [this](const Arguments& args) { return release(args.number("speed", usual_throw_speed)); },
         Effect::plays},
        {"predict",
         {maybe(arg::number("speed", 0, 1000))},
         "Predicts the next 4 s of flight: of the carried body if it were thrown now, or else of the "
         "character.",
         [this](const Arguments& args) { return predict(args.number("speed", usual_throw_speed)); },
         Effect::asks},
        {"prop",
         {arg::choice("SHAPE", {"box", "ball"})},
         "Puts a new loose box or ball into the character's hands.",
         [this](const Arguments& args) { return new_prop(args.text("SHAPE")); },
         Effect::plays}};
    const auto holding = [this] { return hands_.held() != nullptr; };
    const auto playing = [this] { return !tool_.in_hand(); };
    controls.keys = {{"Left click", "Blue portal", "portal blue {ray}", playing},
                     {"Right click", "Orange portal", "portal orange {ray}", playing},
                     {"Q", "Find room for both", "find_portals", playing},
                     {"X", "Close portals", "portal close", playing},
                     {"E", "Drop", "drop", holding},
                     {"E", "Pick up", "reach {ray}", std::not_fn(holding)},
                     {"F", "Throw", "throw", holding},
                     {"B", "New box", "prop box"},
                     {"N", "New ball", "prop ball"}};
    tool_.declare(controls);
}

Status PortalMode::check_shooting() const {
    return may_shoot_ ? Status() : fail("This level forbids shooting portals.");
}

std::optional<Flight> PortalMode::coming_flight(float speed) const {
    if (hands_.held()) return predict_throw(stage_, hero_, state_.hands, speed);
    if (!hero_.present() || hero_.character().grounded) return std::nullopt;
    return predict_fall(stage_, hero_);
}

Reply PortalMode::predict(float speed) const {
    const auto flight = coming_flight(speed);
    if (!flight) return fail("the character is carrying nothing, and is not in the air");
    const FlightPoint& end = flight->points.back();
    Json points = Json::array();
    for (const FlightPoint& point : flight->points) {
        points.push_back({{"seconds", json_of(point.seconds)},
                          {"pos", json_of(point.position)},
                          {"portals", point.passage.gates}});
    }
    return Json{{"hit", flight->hits},
                {"pos", json_of(end.position)},
                {"seconds", json_of(end.seconds)},
                {"portals", end.passage.gates},
                {"scale", json_of(end.passage.map.scale)},
                {"points", std::move(points)}};
}

void PortalMode::show_notice(std::string text) {
    constexpr int notice_ticks = 150;
    state_.notice = std::move(text);
    state_.notice_ticks_left = notice_ticks;
}

Json PortalMode::shot_reply(const Status& shot) {
    show_notice(shot ? "" : shot.error().message);
    return {{"placed", static_cast<bool>(shot)}, {"reason", text_or_null(status().notice)}};
}

Reply PortalMode::shoot(const Arguments& args) {
    const auto end = static_cast<std::size_t>(args.choice("WHICH"));
    if (end == portal_names.size()) {
        pair_.set_ends({});
        return Json();
    }
    const auto ray = required_ray(args, "a shot");
    if (!ray) return ray.error();
    Status shot = check_shooting();
    if (shot) shot = pair_.shoot(end, *ray, args.has("up") ? std::optional(args.vector("up")) : std::nullopt);
    Json reply = shot_reply(shot);
    const Opening opening = shot ? state_.ends[end]->opening : Opening{};
    const auto field = [&](auto value) { return shot ? json_of(value) : Json(); };
    reply["pos"] = field(opening.pose.position);
    // In double, so that an axis of the world comes out as one.
    const auto axes = glm::mat3_cast(glm::normalize(glm::dquat(opening.pose.rotation)));
    const auto axis = [&](int index) { return vec3(glm::round(axes[index] * 1e9) / 1e9 + 0.0); };
    reply["normal"] = field(axis(2));
    reply["up"] = field(axis(1));
    reply["width"] = field(2 * opening.half_size.x);
    reply["height"] = field(2 * opening.half_size.y);
    return reply;
}

Reply PortalMode::reach(const Ray& ray) {
    // Small things are hard to hit with a crosshair, so a near miss counts.
    constexpr float forgiveness = 0.12F;
    constexpr float farthest = 30;
    const World& world = stage_.world;
    const Trace sight = world.ray(ray, farthest);
    std::optional<Hit> hit = sight.hit;
    if (!hit || !world[hit->object].body) {
        hit = world
                  .sweep(Capsule::sphere(ray.origin, forgiveness), ray.direction * sight.distance,
                         {.accept = [](const Object& object) { return static_cast<bool>(object.body); }})
                  .hit;
    }
    const bool taken = hit && hands_.take(world[hit->object]);
    show_notice(taken ? "" : "There is nothing loose there to pick up.");
    return Json{{"name", taken ? Json(hands_.held()->name) : Json()}};
}

Reply PortalMode::release(std::optional<float> speed) {
    if (!hands_.held()) return fail("the character is carrying nothing");
    if (speed) hands_.fling(*speed);
    hands_.let_go();
    return Json();
}

Reply PortalMode::new_prop(const std::string& shape) {
    constexpr std::array<vec3, 4> colors{
        {{0.82F, 0.36F, 0.24F}, {0.21F, 0.5F, 0.51F}, {0.89F, 0.66F, 0.22F}, {0.35F, 0.42F, 0.68F}}};
    World& world = stage_.world;
    ObjectSpec spec{.name = world.unused_name(shape), .kind = Kind::box, .size = vec3(0.3F), .mass = 2};
    spec.color = colors.at(world.objects().size() % colors.size());
    if (shape == "ball") {
        spec.kind = Kind::sphere;
        spec.bounce = sphere_bounce;
    }
    const auto added = hands_.take_new(std::move(spec));
    if (!added) return added.error();
    return Json{{"name", world[*added].name}};
}

std::unique_ptr<Mode> make_portal_mode(Stage& stage, Hero& hero) {
    return std::make_unique<PortalMode>(stage, hero);
}

}  // namespace diorama
