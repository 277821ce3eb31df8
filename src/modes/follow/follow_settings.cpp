#include "modes/follow/follow_settings.h"

#include <algorithm>

namespace diorama {
namespace {

/// Those that a preset sets.
constexpr std::array<std::string_view, 7> framing_keys{
    "follow.distance",   "follow.height", "follow.look_height",  "follow.shoulder",
    "follow.look_ahead", "follow.fov",    "follow.fixed_heading"};

void declare_framing(ParameterTable& table, RigSettings& rig) {
    Framing& framing = rig.framing;
    table.number("follow.distance", framing.distance, nearest_follow, farthest_follow, "m",
                 "How far behind the feet.");
    table.number("follow.height", framing.height, 0, farthest_follow, "m", "How far above the feet.");
    table.number("follow.shoulder", framing.shoulder, -2, 2, "m", "Moves the camera to the right.");
    table.number("follow.fov", framing.fov_degrees, 20, 120, "°", "The vertical field of view.");
    table.set_group("Framing");
    table.number("follow.look_height", framing.look_height, 0.3, 2, "m",
                 "It looks at this point above the feet, or at the head if that is lower.");
    table.number("follow.look_ahead", framing.look_ahead_seconds, 0, 2, "s",
                 "It looks at where the character will be by then.");
    table.toggle("follow.fixed_heading", framing.fixed_heading,
                 "Keeps one heading, whichever way the character turns.");
    table.number("follow.heading", rig.heading_degrees, -180, 180, "°",
                 "The fixed heading, to the left of the room frame's -Z.");
    table.number("follow.min_pitch", rig.follow.min_pitch_degrees, -85, 0, "°",
                 "How far down the player can look.");
    table.number("follow.max_pitch", rig.follow.max_pitch_degrees, 0, 85, "°", "How far up.");
    table.number("follow.dead_zone_width", rig.follow.dead_zone.x, 0, 0.8, "",
                 "The character moves in this fraction of the picture without moving the camera.");
    table.number("follow.dead_zone_height", rig.follow.dead_zone.y, 0, 0.8, "", "The same, up and down.");
    table.number("follow.soft_zone_width", rig.follow.soft_zone.x, 0, 0.8, "",
                 "In this fraction the camera follows with damping. The character never leaves it.");
    table.number("follow.soft_zone_height", rig.follow.soft_zone.y, 0, 0.8, "", "The same, up and down.");
    table.number("follow.soft_damping", rig.follow.soft_damping, 0, 50, "1/s",
                 "How fast the character is brought back to the dead zone.");
    table.number("follow.near", rig.near_distance, 0.01, 1, "m",
                 "The near plane. Pulling in keeps all of it out of walls.");
}

void declare_motion(ParameterTable& table, FollowSettings& follow) {
    table.set_group("Motion");
    table.number("follow.height_damping", follow.height_damping, 0, 50, "1/s",
                 "How fast it follows up and down.");
    table.number("follow.rotation_damping", follow.rotation_damping, 0, 50, "1/s",
                 "How fast it swings in behind.");
    table.number("follow.framing_damping", follow.framing_damping, 0.1, 50, "1/s",
                 "How fast it blends to another distance, preset or zone.");
    table.number("follow.max_height_lag", follow.max_height_lag, 0, 10, "m",
                 "It trails a fall or a climb by no more.");
    table.number("follow.facing_angle", follow.facing_degrees, 0, 180, "°",
                 "It does not swing round while the character is turned further toward it.");
    table.number(
        "follow.steered_swing", follow.steered_swing_degrees_per_second, 0, 720, "°/s",
        "Its fastest swing while the character is steered forward. Steered aside, it does not swing.");
    table.number("follow.start_wait", follow.start_wait_seconds, 0, 5, "s",
                 "It holds its heading this long when the character sets off.");
    table.number("follow.jump_wait", follow.jump_wait_seconds, 0, 5, "s",
                 "It holds its height and heading this long in a jump.");
    table.number("follow.orbit_wait", follow.orbit_wait_seconds, 0, 60, "s",
                 "After an orbit, the character walks this long before it swings again.");
}

void declare_walls(ParameterTable& table, FollowModeSettings& settings) {
    table.set_group("Walls");
    AvoidanceSettings& avoidance = settings.rig.avoidance;
    BoomSettings& boom = settings.rig.boom;
    table.number(
        "follow.least_distance", avoidance.least_distance, 0.5, 5, "m",
        "Auto comes no nearer, but to a short character. Where a wall leaves less, that wall fades.");
    table.number("follow.clearance", avoidance.clearance, 0.05, 0.9, "m",
                 "Auto keeps this far from walls and ceilings, where there is room.");
    table.number("follow.ready_for_turn", avoidance.turn_degrees_per_second, 30, 720, "°/s",
                 "Auto stays near enough to get clear of a wall in a turn this fast.");
    table.number("follow.in_speed", avoidance.max_speed, 0.5, 20, "m/s",
                 "The fastest change of auto's distance, within 12 m.");
    table.number("follow.out_speed", avoidance.out_speed, 0.1, 10, "m/s", "How fast auto lets out again.");
    table.number("follow.out_wait", avoidance.out_wait_seconds, 0, 5, "s", "It waits this long before that.");
    table.number("follow.close_shoulder", avoidance.shoulder_degrees, 0, 30, "°",
                 "How far auto goes over the shoulder at its least distance.");
    table.number("follow.slide", avoidance.slide_degrees, 0, 45, "°",
                 "The furthest that auto slides around the character along a wall.");
    table.number("follow.widen", avoidance.widen_degrees, 0, 40, "°",
                 "Auto adds this to the field of view at its least distance.");
    table.number("follow.cutaway_distance", settings.cutaway_distance, 1, 100, "m",
                 "With a longer boom than this, auto stays out and uses cutaway.");
    table.number("follow.pull_radius", boom.radius, 0.02, 1, "m",
                 "Of the swept sphere; more where the near plane needs it.");
    table.number("follow.pull_damping", boom.out_damping, 0.1, 50, "1/s", "How fast the boom grows again.");
    table.number("follow.pull_hold", boom.hold_seconds, 0, 5, "s",
                 "From pulling in to going out again, against pumping.");
    table.number("follow.portal_speed", boom.gate_speed, 2, 50, "m/s",
                 "Near a portal, how much faster than the character the camera may go.");
    table.number("follow.portal_turn", boom.gate_turn_degrees_per_second, 30, 1000, "°/s",
                 "Near a portal, how fast the view may turn to keep the character in its place.");
}

void declare_fading(ParameterTable& table, OcclusionSettings& occlusion) {
    table.set_group("Fading and cutting");
    table.number("follow.fade_alpha", occlusion.fade_alpha, 0, 1, "", "The opacity of what is faded.");
    table.number("follow.fade_time", occlusion.fade_seconds, 0, 5, "s",
                 "How long a fade takes, out and back.");
    table.number("follow.linger", occlusion.linger_seconds, 0, 5, "s",
                 "What no longer hides waits this long, against flicker.");
    table.number("follow.prop_size", occlusion.prop_size, 0, 20, "m",
                 "What is no wider than this is no wall to auto: it fades, and does not move the camera.");
    table.number("follow.prop_hole_radius", occlusion.prop_hole_radius, 0.5, 20, "m",
                 "Half the height of auto's cut-out, which just holds the character.");
    table.number("follow.prop_hole_width", occlusion.prop_hole_width, 0.3, 20, "m", "Half its width.");
    table.number("follow.hole_radius", occlusion.hole_radius, 0.5, 20, "m",
                 "Of cutout's hole, at the character.");
    table.number("follow.hole_distance", occlusion.hole_distance, 1, 100, "m",
                 "From further away than this, the cut-out keeps its size on screen.");
    table.number("follow.hole_softness", occlusion.hole_softness, 0.01, 1, "",
                 "The fraction of its radius over which the cut-out fades.");
    table.number("follow.hole_floor", occlusion.hole_floor, 0, 1, "m",
                 "Nothing is cut up to this height above the feet.");
    table.number("follow.hole_open_time", occlusion.hole_open_seconds, 0, 5, "s",
                 "How long the cut-out takes to open.");
    table.number("follow.hole_close_time", occlusion.hole_close_seconds, 0, 5, "s",
                 "How long the cut-out takes to close.");
    table.toggle("follow.silhouette", occlusion.silhouette,
                 "Auto draws whatever is still hidden of the character in a flat colour.");
}

}  // namespace

void declare_follow_parameters(ParameterTable& table, FollowModeSettings& settings) {
    table.choice("follow.occlusion", settings.occlusion.strategy,
                 {strategy_names.begin(), strategy_names.end()},
                 "What is done about walls: nothing; pull the camera in; fade them; cut a hole; keep clear "
                 "of them as a game does; or show a doll's house.");
    declare_framing(table, settings.rig);
    declare_motion(table, settings.rig.follow);
    declare_walls(table, settings);
    declare_fading(table, settings.occlusion);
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
