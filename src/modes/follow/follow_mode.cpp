#include "modes/follow/follow_mode.h"

#include <algorithm>

#include "core/json.h"
#include "modes/all_modes.h"
#include "modes/command_parts.h"

namespace diorama {

void FollowMode::declare(Controls& controls) {
    declare_follow_parameters(controls.parameters, follower_.settings);
    const auto zone = [this](const Arguments& args) {
        return reply_of(put_zone(state_.zones, {args.text("NAME"), args.vector("at"), args.vector("size"),
                                                static_cast<std::size_t>(args.choice("preset"))}));
    };
    const auto unzone = [this](const Arguments& args) -> Reply {
        const std::string name = args.text("NAME");
        if (std::erase_if(state_.zones, [&](const Zone& old) { return old.name == name; }) > 0) return Json();
        return fail("there is no zone named '{}'", name);
    };
    const auto zones = [this](const Arguments&) { return Json{{"zones", zones_to_json(state_.zones)}}; };
    controls.commands = {
        {"preset",
         {arg::choice("NAME", preset_names())},
         "Sets the follow camera's distance, height and lens.",
         [this](const Arguments& args) { return take_preset(args.choice("NAME")); },
         Effect::tunes},
        {"zoom",
         {arg::number("FACTOR", 0.01, 100)},
         "Makes the follow camera's boom this many times as long.",
         [this](const Arguments& args) { return zoom(args.number("FACTOR")); },
         Effect::tunes},
        {"cycle",
         {arg::choice("WHAT", {"preset", "occlusion"})},
         "Takes the follow camera's next preset or occlusion strategy.",
         [this](const Arguments& args) { return cycle(args.choice("WHAT") == 1); },
         Effect::tunes},
        {"sight",
         {},
         "The boom's length, and what stood between the follow camera and the character when it last looked.",
         [this](const Arguments&) { return describe_sight(); },
         Effect::asks},
        {"zone",
         {arg::text("NAME"), arg::vector("at"), arg::vector("size", smallest_zone),
          arg::choice("preset", preset_names())},
         "Adds or replaces a box inside which the follow camera blends to a preset.",
         zone},
        {"unzone", {arg::text("NAME")}, "Removes a zone.", unzone},
        {"zones", {}, "Lists the zones.", zones, Effect::asks}};
    controls.keys = {{"Wheel up", "Closer", "zoom 0.9"},
                     {"Wheel down", "Further", "zoom 1.1111"},
                     {"V", "Next preset", "cycle preset"},
                     {"Shift+V", "Next occlusion strategy", "cycle occlusion"}};
    handles_.declare(controls);
    sketch_.declare(controls);
}

void FollowMode::start() {
    stage_.camera.driver = GameCamera::Driver::mode;
    state_.rig.boom = {};
    update(0);
}

void FollowMode::stop() {
    state_.sight = {};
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
    for (const Zone& zone : settings().show_zones ? std::span(state_.zones) : std::span<const Zone>())
        draw_box(frame, Obb::of(zone.box()), vec4(zone_color, &zone == active ? 1 : 0.8F));
    sketch_.draw(frame);
    handles_.draw(frame);
    if (settings().show_casts) follower_.draw_casts(frame, context);
}

void FollowMode::describe(ObjectId object, Json& state) const {
    if (const float opacity = follower_.opacity(stage_.world[object]); opacity < 1)
        state["opacity"] = json_of(opacity);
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
    if (now.occluders.empty()) {
        report.lines.push_back({visible ? "In plain sight" : "Not all in the picture", visible ? good : bad});
    } else {
        const std::string more =
            now.occluders.size() > 1 ? fmt::format(" and {} more", now.occluders.size() - 1) : "";
        const std::string& first = stage_.world[now.occluders.front()].name;
        report.lines.push_back(
            {fmt::format("{:.0f}% behind {}{}", 100 * now.hidden, first, more), visible ? plain : bad});
    }
    if (now.zone)
        report.lines.push_back(
            {fmt::format("In zone {}: {}", now.zone->name, framing_presets[now.zone->preset].name)});
    const auto* in_use = std::ranges::find(framing_presets, framing, &FramingPreset::framing);
    report.buttons = preset_buttons("preset ", in_use - std::begin(framing_presets));
    sketch_.report(report);
    if (!sketch_.drawing()) handles_.report(report);
    return report;
}

void FollowMode::hash(Hasher& hasher) const {
    const auto& [follow, boom, pivot_map, step_lag] = state_.rig;
    hasher.add(follow.yaw, follow.pitch, follow.height_lag, follow.lead, follow.steered_seconds,
               follow.jump_seconds, follow.orbit_wait_left, boom.bend, boom.shortfall, boom.hold_left,
               boom.hardest_push, boom.trail.laps, boom.barred_left);
    // Summed, since the order of the keys depends on which slots the world happened to have free.
    const OcclusionState& easing = state_.sight.occlusion;
    double faded = 0;
    for (const Fade& fade : easing.fades) faded += static_cast<double>(fade.progress);
    hasher.add(static_cast<float>(faded), easing.hole.progress, easing.wide.progress);
    for (const Zone& zone : state_.zones)
        hasher.add(std::string_view(zone.name), zone.center, zone.size, zone.preset);
}

void FollowMode::save(Json& saved) const {
    if (!state_.zones.empty()) saved["zones"] = zones_to_json(state_.zones);
}

void FollowMode::map_saved(Json& saved, const mat4& map) const {
    std::vector<Zone> zones = zones_from_json(saved);
    for (Zone& zone : zones) {
        zone.center =
            glm::clamp(vec3(map * vec4(zone.center, 1)), vec3(-largest_number), vec3(largest_number));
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
