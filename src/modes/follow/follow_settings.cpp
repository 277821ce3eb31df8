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
                 "How far behind the feet.");
    table.number("follow.height", DIORAMA_FIELD(framing, height), 0, farthest_follow, "m",
                 "How far above the feet.");
    table.number("follow.shoulder", DIORAMA_FIELD(framing, shoulder), -2, 2, "m",
                 "Moves the camera to the right.");
    table.number("follow.fov", DIORAMA_FIELD(framing, fov_degrees), 20, 120, "°",
                 "The vertical field of view.");
    table.set_group("Framing");
    table.number("follow.look_height", DIORAMA_FIELD(framing, look_height), 0.3, 2, "m",
                 "It looks at this point above the feet, or at the head if that is lower.");
    table.number("follow.look_ahead", DIORAMA_FIELD(framing, look_ahead_seconds), 0, 2, "s",
                 "It looks at where the character will be by then.");
    table.toggle("follow.fixed_heading", DIORAMA_FIELD(framing, fixed_heading),
                 "Keeps one heading, whichever way the character turns.");
    table.number("follow.heading", DIORAMA_FIELD(rig, heading_degrees), -180, 180, "°",
                 "The fixed heading, to the left of the room frame's -Z.");
    table.number("follow.min_pitch", DIORAMA_FIELD(rig, follow.min_pitch_degrees), -85, 0, "°",
                 "How far down the player can look.");
    table.number("follow.max_pitch", DIORAMA_FIELD(rig, follow.max_pitch_degrees), 0, 85, "°", "How far up.");
    table.number("follow.dead_zone_width", DIORAMA_FIELD(rig, follow.dead_zone.x), 0, 0.8, "",
                 "The character moves in this fraction of the picture without moving the camera.");
    table.number("follow.dead_zone_height", DIORAMA_FIELD(rig, follow.dead_zone.y), 0, 0.8, "",
                 "The same, up and down.");
    table.number("follow.soft_zone_width", DIORAMA_FIELD(rig, follow.soft_zone.x), 0, 0.8, "",
                 "In this fraction the camera follows with damping. The character never leaves it.");
    table.number("follow.soft_zone_height", DIORAMA_FIELD(rig, follow.soft_zone.y), 0, 0.8, "",
                 "The same, up and down.");
    table.number("follow.soft_damping", DIORAMA_FIELD(rig, follow.soft_damping), 0, 50, "1/s",
                 "How fast the character is brought back to the dead zone.");
    table.number("follow.near", DIORAMA_FIELD(rig, near_distance), 0.01, 1, "m",
                 "The near plane. Pulling in keeps all of it out of walls.");
}

void declare_motion(ParameterTable& table, const Field<FollowSettings>& follow) {
    table.set_group("Motion");
    table.number("follow.height_damping", DIORAMA_FIELD(follow, height_damping), 0, 50, "1/s",
                 "How fast it follows up and down.");
    table.number("follow.rotation_damping", DIORAMA_FIELD(follow, rotation_damping), 0, 50, "1/s",
                 "How fast it swings in behind.");
    table.number("follow.framing_damping", DIORAMA_FIELD(follow, framing_damping), 0.1, 50, "1/s",
                 "How fast it blends to another distance, preset or zone.");
    table.number("follow.max_height_lag", DIORAMA_FIELD(follow, max_height_lag), 0, 10, "m",
                 "It trails a fall or a climb by no more.");
    table.number("follow.facing_angle", DIORAMA_FIELD(follow, facing_degrees), 0, 180, "°",
                 "It does not swing round while the character is turned further toward it.");
    table.number(
        "follow.steered_swing", DIORAMA_FIELD(follow, steered_swing_degrees_per_second), 0, 720, "°/s",
        "Its fastest swing while the character is steered forward. Steered aside, it does not swing.");
    table.number("follow.start_wait", DIORAMA_FIELD(follow, start_wait_seconds), 0, 5, "s",
                 "It holds its heading this long when the character sets off.");
    table.number("follow.jump_wait", DIORAMA_FIELD(follow, jump_wait_seconds), 0, 5, "s",
                 "It holds its height and heading this long in a jump.");
    table.number("follow.orbit_wait", DIORAMA_FIELD(follow, orbit_wait_seconds), 0, 60, "s",
                 "After an orbit, the character walks this long before it swings again.");
}

void declare_walls(ParameterTable& table, const Field<CameraSettings>& camera) {
    table.set_group("Walls");
    const auto avoidance = DIORAMA_FIELD(camera, rig.avoidance);
    const auto boom = DIORAMA_FIELD(camera, rig.boom);
    table.number(
        "follow.least_distance", DIORAMA_FIELD(avoidance, least_distance), 0.5, 5, "m",
        "Auto comes no nearer, but to a short character. Where a wall leaves less, that wall fades.");
    table.number("follow.clearance", DIORAMA_FIELD(avoidance, clearance), 0.05, 0.9, "m",
                 "Auto keeps this far from walls and ceilings, where there is room.");
    table.number("follow.ready_for_turn", DIORAMA_FIELD(avoidance, turn_degrees_per_second), 30, 720, "°/s",
                 "Auto stays near enough to get clear of a wall in a turn this fast.");
    table.number("follow.in_speed", DIORAMA_FIELD(avoidance, max_speed), 0.5, 20, "m/s",
                 "The fastest change of auto's distance, within 12 m.");
    table.number("follow.out_speed", DIORAMA_FIELD(avoidance, out_speed), 0.1, 10, "m/s",
                 "How fast auto lets out again.");
    table.number("follow.out_wait", DIORAMA_FIELD(avoidance, out_wait_seconds), 0, 5, "s",
                 "It waits this long before that.");
    table.number("follow.close_shoulder", DIORAMA_FIELD(avoidance, shoulder_degrees), 0, 30, "°",
                 "How far auto goes over the shoulder at its least distance.");
    table.number("follow.slide", DIORAMA_FIELD(avoidance, slide_degrees), 0, 45, "°",
                 "The furthest that auto slides around the character along a wall.");
    table.number("follow.widen", DIORAMA_FIELD(avoidance, widen_degrees), 0, 40, "°",
                 "Auto adds this to the field of view at its least distance.");
    table.number("follow.cutaway_distance", DIORAMA_FIELD(camera, cutaway_distance), 1, 100, "m",
                 "With a longer boom than this, auto stays out and uses cutaway.");
    table.number("follow.pull_radius", DIORAMA_FIELD(boom, radius), 0.02, 1, "m",
                 "Of the swept sphere; more where the near plane needs it.");
    table.number("follow.pull_damping", DIORAMA_FIELD(boom, out_damping), 0.1, 50, "1/s",
                 "How fast the boom grows again.");
    table.number("follow.pull_hold", DIORAMA_FIELD(boom, hold_seconds), 0, 5, "s",
                 "From pulling in to going out again, against pumping.");
    table.number("follow.portal_speed", DIORAMA_FIELD(boom, gate_speed), 2, 50, "m/s",
                 "Near a portal, how much faster than the character the camera may go.");
    table.number("follow.portal_turn", DIORAMA_FIELD(boom, gate_turn_degrees_per_second), 30, 1000, "°/s",
                 "Near a portal, how fast the view may turn to keep the character in its place.");
}

void declare_fading(ParameterTable& table, const Field<OcclusionSettings>& occlusion) {
    table.set_group("Fading and cutting");
    table.number("follow.fade_alpha", DIORAMA_FIELD(occlusion, fade_alpha), 0, 1, "",
                 "The opacity of what is faded.");
    table.number("follow.fade_time", DIORAMA_FIELD(occlusion, fade_seconds), 0, 5, "s",
                 "How long a fade takes, out and back.");
    table.number("follow.linger", DIORAMA_FIELD(occlusion, linger_seconds), 0, 5, "s",
                 "What no longer hides waits this long, against flicker.");
    table.number("follow.prop_size", DIORAMA_FIELD(occlusion, prop_size), 0, 20, "m",
                 "What is no wider than this is no wall to auto: it fades, and does not move the camera.");
    table.number("follow.prop_hole_radius", DIORAMA_FIELD(occlusion, prop_hole_radius), 0.5, 20, "m",
                 "Half the height of auto's cut-out, which just holds the character.");
    table.number("follow.prop_hole_width", DIORAMA_FIELD(occlusion, prop_hole_width), 0.3, 20, "m",
                 "Half its width.");
    table.number("follow.hole_radius", DIORAMA_FIELD(occlusion, hole_radius), 0.5, 20, "m",
                 "Of cutout's hole, at the character.");
    table.number("follow.hole_distance", DIORAMA_FIELD(occlusion, hole_distance), 1, 100, "m",
                 "From further away than this, the cut-out keeps its size on screen.");
    table.number("follow.hole_softness", DIORAMA_FIELD(occlusion, hole_softness), 0.01, 1, "",
                 "The fraction of its radius over which the cut-out fades.");
    table.number("follow.hole_floor", DIORAMA_FIELD(occlusion, hole_floor), 0, 1, "m",
                 "Nothing is cut up to this height above the feet.");
    table.number("follow.hole_open_time", DIORAMA_FIELD(occlusion, hole_open_seconds), 0, 5, "s",
                 "How long the cut-out takes to open.");
    table.number("follow.hole_close_time", DIORAMA_FIELD(occlusion, hole_close_seconds), 0, 5, "s",
                 "How long the cut-out takes to close.");
    table.toggle("follow.silhouette", DIORAMA_FIELD(occlusion, silhouette),
                 "Auto draws whatever is still hidden of the character in a flat colour.");
}

}  // namespace

void declare_follow_parameters(ParameterTable& table, FollowModeSettings& settings) {
    const Field<CameraSettings> camera{settings, library::camera};
    table.choice("follow.occlusion", DIORAMA_FIELD(camera, occlusion.strategy),
                 {strategy_names.begin(), strategy_names.end()},
                 {"OcclusionStrategy::none", "OcclusionStrategy::pull", "OcclusionStrategy::fade",
                  "OcclusionStrategy::cutout", "OcclusionStrategy::automatic", "OcclusionStrategy::cutaway"},
                 "What is done about walls: nothing; pull the camera in; fade them; cut a hole; keep clear "
                 "of them as a game does; or show a doll's house.");
    declare_framing(table, DIORAMA_FIELD(camera, rig));
    declare_motion(table, DIORAMA_FIELD(camera, rig.follow));
    declare_walls(table, camera);
    declare_fading(table, DIORAMA_FIELD(camera, occlusion));
    table.set_group("Checking");
    table.number("follow.visible_share", settings.visible_fraction, 0.01, 1, "",
                 "The audit and the panel count the character as visible with this much of it in sight.");
    table.toggle("follow.show_casts", settings.show_casts,
                 "Draws the boom, the lines of sight and what blocks them.");
    table.toggle("follow.show_zones", settings.show_zones,
                 "Draws the boxes of the zones, and the dead and soft zones of the picture.");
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
