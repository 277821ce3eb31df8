#include "modes/follow/follow_mode.h"

#include <algorithm>

#include "core/json.h"
#include "modes/all_modes.h"
#include "modes/command_parts.h"

namespace diorama {

void FollowMode::declare(Controls& controls) {
    declare_follow_parameters(controls.parameters, follower_.settings);
    const auto zone = [this](const Arguments& args) {
        if (args.has("rail") && !args.has("camera"))
            return Reply(fail("rail= is the far end of a rail that begins at camera="));
        return reply_of(
            put_zone(state_.zones,
                     with_options({args.text("NAME"), args.vector("at"), args.vector("size"), "now"}, args)));
    };
    const auto unzone = [this](const Arguments& args) -> Reply {
        const std::string name = args.text("NAME");
        if (std::erase_if(state_.zones, [&](const Zone& old) { return old.name == name; }) > 0) return Json();
        return fail("there is no zone named '{}'", name);
    };
    const auto zones = [this](const Arguments&) { return Json{{"zones", zones_to_json(state_.zones)}}; };
    controls.commands = {{"preset",
                          {arg::choice("NAME", preset_names())},
                          "Sets the follow camera's distance, height and field of view from a preset.",
                          [this](const Arguments& args) { return take_preset(args.choice("NAME")); },
                          Effect::tunes},
                         {"zoom",
                          {arg::number("FACTOR", 0.01, 100)},
                          "Multiplies the length of the follow camera's boom (spring arm) by this factor.",
                          [this](const Arguments& args) { return zoom(args.number("FACTOR")); },
                          Effect::tunes},
                         {"cycle",
                          {arg::choice("WHAT", {"preset", "occlusion"})},
                          "Switches the follow camera to its next preset or occlusion strategy.",
                          [this](const Arguments& args) { return cycle(args.choice("WHAT") == 1); },
                          Effect::tunes},
                         {"sight",
                          {},
                          "Reports the length of the boom (spring arm), and the objects that hid the "
                          "character at the last check.",
                          [this](const Arguments&) { return describe_sight(); },
                          Effect::asks},
                         {"zone",
                          with_zone_options({arg::text("NAME"), arg::vector("at"),
                                             arg::vector("size", smallest_zone), maybe(arg::text("preset"))}),
                          "Adds or replaces a camera zone: a box with its own camera parameters. preset= "
                          "takes presets and KEY=VALUE words in quotes. camera= fixes the camera at a point, "
                          "and rail= lets it slide from there to a second point.",
                          zone},
                         {"unzone", {arg::text("NAME")}, "Removes a camera zone.", unzone},
                         {"zones", {}, "Lists the camera zones.", zones, Effect::asks}};
    controls.keys = {{"Wheel up", "Closer", "zoom 0.9"},
                     {"Wheel down", "Further", "zoom 1.1111"},
                     {"V", "Next preset", "cycle preset"},
                     {"Shift+V", "Next occlusion strategy", "cycle occlusion"}};
    handles_.declare(controls);
    sketch_.declare(controls);
}

void FollowMode::start() {
    stage_.camera.driver = GameCamera::Driver::mode;
    state_.rig = {};
    update(0);
}

void FollowMode::stop() {
    state_.sight = {};
    state_.fourth_walls = {};
    state_.cutaway = {};
    state_.history.clear();
    sketch_.cancel();
    handles_.cancel();
    hero_.take_camera_back();
}

void FollowMode::update(float seconds) {
    follower_.update(state_.zones, hero_.take_changes(), hero_.stick(), seconds);
    hero_.set_view(state_.rig.follow.yaw, state_.rig.follow.pitch);
}

void FollowMode::after_physics() {
    constexpr int plotted_ticks = 5 * ticks_per_second;
    update(tick_seconds);
    const vec2 sample(state_.shot.boom.length, follower_.in_sight());
    state_.history.resize(plotted_ticks, sample);
    *std::shift_left(state_.history.begin(), state_.history.end(), 1) = sample;
}

void FollowMode::after_command() {
    if (sketch_.drawing() || !handles_.chosen()) handles_.cancel();
    update(0);
}

FollowStatus FollowMode::status() const {
    FollowStatus now{
        state_.shot.boom.length, state_.hidden, follower_.in_sight(), {}, follower_.lens_in_geometry()};
    for (const Occluder& occluder : state_.sight.occluders) now.occluders.push_back(id_of(occluder.key));
    if (const Zone* zone = zone_around(state_.zones, hero_.target())) now.zone = *zone;
    return now;
}

Reply FollowMode::describe_sight() const {
    if (stage_.camera.driver != GameCamera::Driver::mode)
        return fail("follow is off; switch it on with 'mode follow on'");
    const FollowStatus now = status();
    return Json{{"boom", json_of(now.boom)},
                {"hidden", json_of(now.hidden)},
                {"in_sight", json_of(now.in_sight)},
                {"occluders", names_of(stage_.world, now.occluders)},
                {"lens_in_geometry", now.lens_in_geometry},
                {"zone", now.zone ? Json(now.zone->name) : Json()}};
}

Reply FollowMode::take_preset(std::size_t index) {
    state_.last_preset = index;
    follower_.settings.rig.framing = framing_presets[index].framing;
    state_.rig.follow.pitch = 0;
    return Json{{"preset", framing_presets[index].name}};
}

Reply FollowMode::zoom(float factor) {
    Framing& framing = follower_.settings.rig.framing;
    const float distance = std::clamp(framing.distance * factor, nearest_follow, farthest_follow);
    const float rise = (framing.height - framing.look_height) * distance / framing.distance;
    framing.height = std::clamp(framing.look_height + rise, 0.0F, farthest_follow);
    framing.distance = distance;
    return Json{{"distance", json_of(distance)}};
}

Reply FollowMode::cycle(bool strategy) {
    if (!strategy) return take_preset((state_.last_preset + 1) % std::size(framing_presets));
    const auto next = (static_cast<std::size_t>(settings().occlusion.strategy) + 1) % strategy_names.size();
    follower_.settings.occlusion.strategy = static_cast<OcclusionStrategy>(next);
    return Json{{"occlusion", strategy_names[next]}};
}

void FollowMode::draw(Frame& frame, const DrawContext& context) const {
    if (context.stand_in) return;
    follower_.apply(frame, context);
    if (!context.overlays) return;
    const Zone* active = zone_around(state_.zones, hero_.target());
    for (const Zone& zone : settings().show_zones ? std::span(state_.zones) : std::span<const Zone>()) {
        draw_box(frame, zone.box(), vec4(zone_color, &zone == active ? 1 : 0.8F));
        if (!zone.rail || (&zone == active && !context.observer)) continue;
        frame.lines.push_back({zone.rail->from, zone.rail->to, vec4(zone_color, 1)});
        draw_box(frame, {{zone.rail->from}, vec3(0.08F)}, vec4(zone_color, 1));
    }
    const FollowSettings& follow = follower_.in_force().rig.follow;
    for (const vec2 size : {follow.dead_zone, follow.soft_zone}) {
        if (!settings().show_zones || context.observer || size == vec2(0)) continue;
        const Camera& camera = frame.views.front().camera;
        draw_box(frame, {camera.pose * Pose{{0, 0, -1}}, vec3(size * camera.lens.half_size_at(1), 0)},
                 vec4(zone_color, 0.5F), true);
    }
    sketch_.draw(frame);
    handles_.draw(frame);
    if (settings().show_casts) follower_.draw_casts(frame, context);
}

void FollowMode::describe(ObjectId object, Json& state) const {
    float opacity = follower_.opacity(stage_.world[object]);
    // Of the walls that hide the character, all that is in the picture fades.
    if (cut_strength(state_.sight.occlusion, key_of(object)) > 0) {
        for (const FadingWall& each : state_.fourth_walls.walls)
            opacity = std::min(opacity, 1 - each.strength());
    }
    if (opacity < 1) state["opacity"] = json_of(opacity);
}

Report FollowMode::report() const {
    using enum Report::Severity;
    const FollowStatus now = status();
    Report report{.plots = {{fmt::format("Boom {:.2f} m", now.boom)},
                            {fmt::format("In sight {:.0f}%", 100 * now.in_sight)}}};
    const Framing& framing = settings().rig.framing;
    float longest = framing.distance;
    for (const vec2 then : state_.history) longest = std::max(longest, then.x);
    for (const vec2 then : state_.history) {
        report.plots[0].fractions.push_back(then.x / longest);
        report.plots[1].fractions.push_back(then.y);
    }
    const bool visible = now.in_sight >= settings().visible_fraction;
    const char* sight = now.occluders.empty() ? (visible ? "In plain sight" : "Not all in the picture")
                        : !visible            ? (now.in_sight > 0.1F ? "Partly hidden" : "Hidden")
                        : state_.cutaway.progress > 0        ? "Seen past the roof and the near walls"
                        : !state_.fourth_walls.walls.empty() ? "Seen through a faded wall"
                                                             : "Seen past what is faded or cut";
    report.lines.push_back({sight, !visible ? bad : now.occluders.empty() ? good : plain});
    if (now.zone) report.lines.push_back({"In the zone " + now.zone->name});
    report.overridden = follower_.overridden();
    const auto* in_use = std::ranges::find(framing_presets, framing, &FramingPreset::framing);
    report.buttons = preset_buttons("preset ", in_use == std::end(framing_presets) ? "" : in_use->name);
    sketch_.report(report);
    if (!sketch_.drawing() || !handles_.chosen())
        handles_.report(report, stage_.camera.now.pose.position,
                        handles_.chosen() ? words_for(settings()) : "", now.zone);
    return report;
}

void FollowMode::hash(Hasher& hasher) const {
    const FollowState& follow = state_.rig.follow;
    const BoomState& boom = state_.rig.boom;
    const AvoidanceState& dodge = state_.rig.avoidance;
    hasher.add(dodge.length.value, dodge.slide.value, dodge.rise.value, dodge.side, follow.slack,
               state_.rig.on_rail);
    hasher.add(follow.yaw, follow.pitch, follow.height_lag, follow.lead, follow.steered_seconds,
               follow.jump_seconds, follow.orbit_wait_left, boom.bend, boom.shortfall, boom.hold_left,
               boom.hardest_push, boom.trail.laps(), boom.stay_left);
    // Summed, since the order of the keys depends on which slots the world happened to have free.
    const OcclusionState& easing = state_.sight.occlusion;
    double faded = 0;
    for (const Fade& fade : easing.fades) faded += static_cast<double>(fade.progress);
    hasher.add(static_cast<float>(faded), easing.hole.progress);
    for (const Zone& zone : state_.zones)
        hasher.add(std::string_view(zone.name), zone.center, zone.size, std::string_view(zone.preset),
                   zone.yaw, zone.priority, zone.blend_seconds.value_or(-1), zone.rail.value_or(Rail()).from,
                   zone.rail.value_or(Rail()).to);
}

void FollowMode::save(Json& saved) const {
    if (!state_.zones.empty()) saved["zones"] = zones_to_json(state_.zones);
}

void FollowMode::map_saved(Json& saved, const mat4& map) const {
    std::vector<Zone> zones = zones_from_json(saved);
    for (Zone& zone : zones) {
        zone.center =
            glm::clamp(vec3(map * vec4(zone.center, 1)), vec3(-largest_number), vec3(largest_number));
        if (zone.rail) zone.rail = {map * vec4(zone.rail->from, 1), map * vec4(zone.rail->to, 1)};
        zone.size = glm::clamp(glm::abs(mat3(map) * zone.size), vec3(smallest_zone), vec3(largest_number));
    }
    saved["zones"] = zones_to_json(zones);
}

Result<std::function<void()>> FollowMode::read_saved(const Json& saved) {
    return std::function<void()>([this, read = zones_from_json(saved)] {
        state_.zones = read;
        state_.rig.boom = {};
    });
}

std::unique_ptr<Mode> make_follow_mode(Stage& stage, Hero& hero) {
    return std::make_unique<FollowMode>(stage, hero);
}

}  // namespace diorama
