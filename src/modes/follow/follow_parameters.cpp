#include "modes/follow/follower.h"

namespace diorama {
namespace {

void declare_framing(ParameterTable& table, Framing& framing) {
    table.number("follow.distance", framing.distance, nearest_follow, farthest_follow, "m",
                 "How far behind the feet.");
    table.number("follow.height", framing.height, 0, farthest_follow, "m", "How far above the feet.");
    table.number("follow.look_height", framing.look_height, 0.3, 2, "m",
                 "It looks at this point above the feet, or at the head if that is lower.");
    table.number("follow.shoulder", framing.shoulder, -2, 2, "m", "Moves the camera to the right.");
    table.number("follow.look_ahead", framing.look_ahead_seconds, 0, 2, "s",
                 "It looks at where the character will be by then.");
    table.number("follow.fov", framing.fov_degrees, 20, 120, "°", "The vertical field of view.");
    table.toggle("follow.fixed_heading", framing.fixed_heading,
                 "Keeps one heading, whichever way the character turns.");
}

void declare_motion(ParameterTable& table, RigSettings& rig) {
    FollowSettings& follow = rig.follow;
    table.number("follow.heading", rig.heading_degrees, -180, 180, "°",
                 "The fixed heading, to the left of the room frame's -Z.");
    table.number("follow.near", rig.near_distance, 0.01, 1, "m",
                 "The near plane. Pulling in keeps all of it out of walls.");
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
    table.number("follow.steered_swing", follow.steered_swing_degrees_per_second, 0, 720, "°/s",
                 "Its fastest swing while the character is steered.");
    table.number("follow.start_wait", follow.start_wait_seconds, 0, 5, "s",
                 "It holds its heading this long when the character sets off.");
    table.number("follow.jump_wait", follow.jump_wait_seconds, 0, 5, "s",
                 "It holds its height and heading this long in a jump.");
    table.number("follow.orbit_wait", follow.orbit_wait_seconds, 0, 60, "s",
                 "After an orbit, the character walks this long before it swings again.");
}

void declare_occlusion(ParameterTable& table, OcclusionSettings& occlusion, BoomSettings& boom) {
    table.number("follow.fade_alpha", occlusion.fade_alpha, 0, 1, "", "The opacity of what is faded.");
    table.number("follow.fade_time", occlusion.fade_seconds, 0, 5, "s",
                 "How long a fade takes, out and back.");
    table.number("follow.linger", occlusion.linger_seconds, 0, 5, "s",
                 "What no longer hides waits this long, against flicker.");
    table.number("follow.hole_radius", occlusion.hole_radius, 0.5, 20, "m",
                 "Of the cut-out, at the character.");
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
    table.number("follow.prop_size", occlusion.prop_size, 0, 20, "m",
                 "Auto fades what is no wider than this, and cuts a wide hole in the rest.");
    table.number("follow.prop_hole_radius", occlusion.prop_hole_radius, 0.5, 20, "m",
                 "Of auto's cut-out, while only such props are in the way.");
    table.toggle("follow.silhouette", occlusion.silhouette,
                 "Auto draws whatever is still hidden of the character in a flat colour.");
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

}  // namespace

void declare_follow_parameters(ParameterTable& table, FollowModeSettings& settings) {
    table.choice(
        "follow.occlusion", settings.occlusion.strategy, {strategy_names.begin(), strategy_names.end()},
        "When something hides the character: do nothing, pull the camera in, fade it, cut a hole in it, "
        "or choose between fade and hole.");
    declare_framing(table, settings.rig.framing);
    declare_motion(table, settings.rig);
    declare_occlusion(table, settings.occlusion, settings.rig.boom);
    table.number("follow.visible_share", settings.visible_fraction, 0.01, 1, "",
                 "The audit and the panel count the character as visible with this much of it in sight.");
    table.toggle("follow.show_casts", settings.show_casts,
                 "Draws the boom, the lines of sight and what blocks them.");
    table.toggle("follow.show_zones", settings.show_zones, "Draws the boxes of the zones.");
}

}  // namespace diorama
