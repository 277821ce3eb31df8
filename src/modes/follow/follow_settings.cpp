#include "modes/follow/follow_settings.h"

#include <algorithm>

namespace diorama {
namespace {

/// Those that a preset sets.
constexpr std::array<std::string_view, 7> framing_keys{
    "follow.distance",   "follow.height", "follow.look_height",  "follow.shoulder",
    "follow.look_ahead", "follow.fov",    "follow.fixed_heading"};

void declare_framing(ParameterTable& table, const Field<RigSettings>& rig) {
    const auto framing = DIORAMA_FIELD(rig, framing);
    table.number("follow.distance", DIORAMA_FIELD(framing, distance), nearest_follow, farthest_follow, "m",
                 "How far the camera is behind the character's feet.");
    table.number("follow.height", DIORAMA_FIELD(framing, height), 0, farthest_follow, "m",
                 "How far the camera is above the character's feet.");
    table.number("follow.shoulder", DIORAMA_FIELD(framing, shoulder), -2, 2, "m",
                 "Over-the-shoulder offset: moves the camera to the right, or to the left if negative.");
    table.number("follow.fov", DIORAMA_FIELD(framing, fov_degrees), 20, 120, "°",
                 "The vertical field of view.");
    table.set_group("Framing");
    table.number("follow.look_height", DIORAMA_FIELD(framing, look_height), 0.3, 2, "m",
                 "The camera aims this high above the feet, or at the head if that is lower.");
    table.number("follow.look_ahead", DIORAMA_FIELD(framing, look_ahead_seconds), 0, 2, "s",
                 "The camera aims at where the character will be this many seconds from now.");
    table.toggle("follow.fixed_heading", DIORAMA_FIELD(framing, fixed_heading),
                 "The camera keeps one heading, whichever way the character turns.");
    table.number(
        "follow.heading", DIORAMA_FIELD(rig, heading_degrees), -180, 180, "°",
        "The heading that follow.fixed_heading keeps, measured to the left from the room frame's -Z.");
    table.number("follow.min_pitch", DIORAMA_FIELD(rig, follow.min_pitch_degrees), -85, 0, "°",
                 "How far down the player can look.");
    table.number("follow.max_pitch", DIORAMA_FIELD(rig, follow.max_pitch_degrees), 0, 85, "°",
                 "How far up the player can look.");
    table.number("follow.dead_zone_width", DIORAMA_FIELD(rig, follow.dead_zone.x), 0, 0.8, "",
                 "Width of the dead zone, as a fraction of the screen. The character moves in it without "
                 "moving the camera.");
    table.number("follow.dead_zone_height", DIORAMA_FIELD(rig, follow.dead_zone.y), 0, 0.8, "",
                 "Height of the dead zone, as a fraction of the screen.");
    table.number("follow.soft_zone_width", DIORAMA_FIELD(rig, follow.soft_zone.x), 0, 0.8, "",
                 "Width of the soft zone, as a fraction of the screen. The camera follows with damping "
                 "there, and the character never leaves it.");
    table.number("follow.soft_zone_height", DIORAMA_FIELD(rig, follow.soft_zone.y), 0, 0.8, "",
                 "Height of the soft zone, as a fraction of the screen.");
    table.number("follow.soft_damping", DIORAMA_FIELD(rig, follow.soft_damping), 0, 50, "1/s",
                 "How quickly the camera brings the character from the soft zone back to the dead zone.");
    table.number("follow.near", DIORAMA_FIELD(rig, near_distance), 0.01, 1, "m",
                 "Distance to the near plane. The pull strategy keeps the whole plane out of walls.");
}

void declare_motion(ParameterTable& table, const Field<FollowSettings>& follow) {
    table.set_group("Motion");
    table.number("follow.height_damping", DIORAMA_FIELD(follow, height_damping), 0, 50, "1/s",
                 "How quickly the camera follows the character up and down. Higher is tighter.");
    table.number("follow.rotation_damping", DIORAMA_FIELD(follow, rotation_damping), 0, 50, "1/s",
                 "How quickly the camera swings back behind the character. Higher is tighter.");
    table.number("follow.framing_damping", DIORAMA_FIELD(follow, framing_damping), 0.1, 50, "1/s",
                 "How quickly the camera blends to another distance, preset or zone.");
    table.number("follow.max_height_lag", DIORAMA_FIELD(follow, max_height_lag), 0, 10, "m",
                 "The furthest that the camera lags behind a fall or a climb.");
    table.number("follow.facing_angle", DIORAMA_FIELD(follow, facing_degrees), 0, 180, "°",
                 "The camera does not swing behind a character that has turned more than this toward it.");
    table.number("follow.steered_swing", DIORAMA_FIELD(follow, steered_swing_degrees_per_second), 0, 720,
                 "°/s",
                 "The camera's fastest swing while the player steers forward. It does not swing while the "
                 "player steers sideways.");
    table.number("follow.start_wait", DIORAMA_FIELD(follow, start_wait_seconds), 0, 5, "s",
                 "How long the camera holds its heading when the character starts to move.");
    table.number("follow.jump_wait", DIORAMA_FIELD(follow, jump_wait_seconds), 0, 5, "s",
                 "How long the camera holds its height and heading in a jump.");
    table.number("follow.orbit_wait", DIORAMA_FIELD(follow, orbit_wait_seconds), 0, 60, "s",
                 "After the player orbits, the character must walk this long before the camera swings behind "
                 "it again.");
}

void declare_walls(ParameterTable& table, const Field<CameraSettings>& camera) {
    table.set_group("Walls");
    const auto avoidance = DIORAMA_FIELD(camera, rig.avoidance);
    const auto boom = DIORAMA_FIELD(camera, rig.boom);
    table.number("follow.least_distance", DIORAMA_FIELD(avoidance, least_distance), 0.5, 5, "m",
                 "The closest that auto occlusion brings the camera (less for a short character). If a wall "
                 "leaves less room, the wall fades.");
    table.number("follow.clearance", DIORAMA_FIELD(avoidance, clearance), 0.05, 0.9, "m",
                 "The gap that auto occlusion keeps from walls and ceilings, if there is room.");
    table.number(
        "follow.ready_for_turn", DIORAMA_FIELD(avoidance, turn_degrees_per_second), 30, 720, "°/s",
        "Auto occlusion keeps the camera close enough to clear the walls if the player orbits this fast.");
    table.number("follow.in_speed", DIORAMA_FIELD(avoidance, max_speed), 0.5, 20, "m/s",
                 "The top speed at which auto occlusion changes the camera's distance. A distant camera "
                 "(over 12 m, by default) may go faster.");
    table.number("follow.out_speed", DIORAMA_FIELD(avoidance, out_speed), 0.1, 10, "m/s",
                 "How fast auto occlusion moves the camera back out when there is room.");
    table.number("follow.out_wait", DIORAMA_FIELD(avoidance, out_wait_seconds), 0, 5, "s",
                 "How long auto occlusion waits before it moves the camera back out.");
    table.number("follow.close_shoulder", DIORAMA_FIELD(avoidance, shoulder_degrees), 0, 30, "°",
                 "How far auto occlusion moves the camera over the shoulder at follow.least_distance.");
    table.number("follow.slide", DIORAMA_FIELD(avoidance, slide_degrees), 0, 45, "°",
                 "The furthest that auto occlusion slides the camera around the character to avoid a wall.");
    table.number("follow.widen", DIORAMA_FIELD(avoidance, widen_degrees), 0, 40, "°",
                 "How much auto occlusion widens the field of view at follow.least_distance.");
    table.number("follow.cutaway_distance", DIORAMA_FIELD(camera, cutaway_distance), 1, 100, "m",
                 "If the boom (spring arm) is longer than this, auto occlusion leaves the camera outside and "
                 "uses cutaway.");
    table.number("follow.pull_radius", DIORAMA_FIELD(boom, radius), 0.02, 1, "m",
                 "Radius of the spring arm's sphere cast. It grows if the near plane needs more room.");
    table.number("follow.pull_damping", DIORAMA_FIELD(boom, out_damping), 0.1, 50, "1/s",
                 "How quickly the spring arm extends again after it was pulled in.");
    table.number("follow.pull_hold", DIORAMA_FIELD(boom, hold_seconds), 0, 5, "s",
                 "How long the spring arm waits after pulling in before it extends, so that it does not pump "
                 "in and out.");
    table.number("follow.portal_speed", DIORAMA_FIELD(boom, gate_speed), 2, 50, "m/s",
                 "Near a portal, how much faster than the character the camera may move.");
    table.number("follow.portal_turn", DIORAMA_FIELD(boom, gate_turn_degrees_per_second), 30, 1000, "°/s",
                 "Near a portal, how fast the camera may turn to keep the character framed.");
}

void declare_fading(ParameterTable& table, const Field<OcclusionSettings>& occlusion) {
    table.set_group("Fading and cutting");
    table.number("follow.fade_alpha", DIORAMA_FIELD(occlusion, fade_alpha), 0, 1, "",
                 "The opacity of a faded occluder.");
    table.number("follow.fade_time", DIORAMA_FIELD(occlusion, fade_seconds), 0, 5, "s",
                 "How long an occluder takes to fade out, or back in.");
    table.number(
        "follow.linger", DIORAMA_FIELD(occlusion, linger_seconds), 0, 5, "s",
        "The delay before an object that no longer hides the character fades back in. It prevents flicker.");
    table.number(
        "follow.prop_size", DIORAMA_FIELD(occlusion, prop_size), 0, 20, "m",
        "Auto occlusion treats objects up to this wide as props: they fade, and do not move the camera.");
    table.number("follow.prop_hole_radius", DIORAMA_FIELD(occlusion, prop_hole_radius), 0.5, 20, "m",
                 "Half the height of the tight hole that auto occlusion cuts around the character.");
    table.number("follow.prop_hole_width", DIORAMA_FIELD(occlusion, prop_hole_width), 0.3, 20, "m",
                 "Half the width of the tight hole that auto occlusion cuts around the character.");
    table.number("follow.hole_radius", DIORAMA_FIELD(occlusion, hole_radius), 0.5, 20, "m",
                 "Radius of the cutout strategy's hole, measured at the character.");
    table.number("follow.hole_distance", DIORAMA_FIELD(occlusion, hole_distance), 1, 100, "m",
                 "When the camera is further away than this, the hole keeps a constant size on screen.");
    table.number("follow.hole_softness", DIORAMA_FIELD(occlusion, hole_softness), 0.01, 1, "",
                 "Width of the hole's soft edge, as a fraction of its radius.");
    table.number("follow.hole_floor", DIORAMA_FIELD(occlusion, hole_floor), 0, 1, "m",
                 "The hole cuts nothing below this height above the feet, so floors and rugs stay.");
    table.number("follow.hole_open_time", DIORAMA_FIELD(occlusion, hole_open_seconds), 0, 5, "s",
                 "How long the hole takes to open.");
    table.number("follow.hole_close_time", DIORAMA_FIELD(occlusion, hole_close_seconds), 0, 5, "s",
                 "How long the hole takes to close.");
    table.toggle(
        "follow.silhouette", DIORAMA_FIELD(occlusion, silhouette),
        "With auto occlusion, draws the parts of the character that are still hidden as a flat silhouette.");
}

}  // namespace

void declare_follow_parameters(ParameterTable& table, FollowModeSettings& settings) {
    const Field<CameraSettings> camera{settings, library::camera};
    table.choice("follow.occlusion", DIORAMA_FIELD(camera, occlusion.strategy),
                 {strategy_names.begin(), strategy_names.end()},
                 {"OcclusionStrategy::none", "OcclusionStrategy::pull", "OcclusionStrategy::fade",
                  "OcclusionStrategy::cutout", "OcclusionStrategy::automatic", "OcclusionStrategy::cutaway"},
                 "What happens when a wall hides the character. none: nothing. pull: the camera moves in. "
                 "fade: the wall fades. cutout: the wall gets a hole. auto: the camera avoids walls. "
                 "cutaway: the ceiling and near walls are removed.");
    declare_framing(table, DIORAMA_FIELD(camera, rig));
    declare_motion(table, DIORAMA_FIELD(camera, rig.follow));
    declare_walls(table, camera);
    declare_fading(table, DIORAMA_FIELD(camera, occlusion));
    table.set_group("Checking");
    table.number(
        "follow.visible_share", settings.visible_fraction, 0.01, 1, "",
        "The audit and the panel count the character as visible if at least this fraction of it shows.");
    table.toggle("follow.show_casts", settings.show_casts,
                 "Draws the boom (spring arm), the occlusion raycasts and the objects that block them.");
    table.toggle("follow.show_zones", settings.show_zones,
                 "Draws the camera zones in the level, and the dead and soft zones on the screen.");
    table.set_group({});
}

std::vector<std::string_view> preset_names() {
    std::vector<std::string_view> names;
    for (const FramingPreset& preset : framing_presets) names.push_back(preset.name);
    return names;
}

Result<FollowOverrides> parse_overrides(std::string_view words) {
    const auto split = split_words(words);
    if (!split) return split.error();
    FollowModeSettings settings;
    ParameterTable table;
    declare_follow_parameters(table, settings);
    FollowOverrides overrides;
    const auto add = [&](const Parameter& parameter) {
        overrides.emplace_back(&parameter - table.all().data(), parameter.get());
    };
    for (const Word& word : *split) {
        // The console takes no name with a dot for a key.
        const std::string text = word.key.empty() ? word.text : word.key + "=" + word.text;
        const auto* preset = std::ranges::find(framing_presets, text, &FramingPreset::name);
        if (const std::size_t equals = text.find('='); equals != std::string::npos) {
            const std::string key = (text.starts_with("follow.") ? "" : "follow.") + text.substr(0, equals);
            if (const Status set = table.set(key, text.substr(equals + 1)); !set) return set.error();
            add(table.at(key));
        } else if (preset != std::end(framing_presets)) {
            settings.rig.framing = preset->framing;
            for (const std::string_view key : framing_keys) add(table.at(key));
        } else if (text != "now") {
            return fail("'{}' is neither now, a preset nor KEY=VALUE{}", text,
                        suggestion(text, preset_names()));
        }
    }
    return overrides;
}

std::string words_for(const FollowModeSettings& settings) {
    FollowModeSettings copy;
    ParameterTable table;
    declare_follow_parameters(table, copy);
    copy = settings;
    std::string words = "now";
    for (const Parameter& each : table.all()) {
        if (each.changed() || std::ranges::find(framing_keys, each.key()) != framing_keys.end())
            words +=
                fmt::format(" {}={}", each.key().substr(each.key().find('.') + 1), each.text_of(each.get()));
    }
    return words;
}

}  // namespace diorama
