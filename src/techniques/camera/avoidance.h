// Predictive collision avoidance for a follow camera. Feeler rays ("whiskers") find the walls around the
// target, so that the camera moves away before it would hit them.
//
// Each step scores candidate positions by how much of the picture a wall would block and how far they are
// from the ideal shot. The camera eases toward the best one: closer, to one side or higher. The player keeps
// control of the yaw. If a wall leaves less room than `least_distance`, the camera goes behind the wall
// instead of jumping, and fourth_wall.h fades the wall out.
//
// Conventions are those of geometry/pose.h.
//
//     const FollowShot avoided = step_avoidance(settings, state, input, seconds, cast);
#pragma once

#include "techniques/camera/follow_camera.h"
#include "techniques/camera/wall_cast.h"
#include "techniques/portal/gate.h"

namespace diorama {

struct AvoidanceSettings {
    float least_distance = 1.3F;  ///< Minimum distance from the pivot. Scaled down for a target under 1.75 m.
    float clearance = 0.22F;      ///< Distance to keep from walls and ceilings, if there is room.
    /// The camera stays close enough to clear the walls if the player orbits this fast.
    float turn_degrees_per_second = 180;
    float max_speed = 5.4F;  ///< Limit on how fast the distance changes, in m/s.
    /// Speed at which the camera moves back out, in m/s.
    float out_speed = 1;
    float out_wait_seconds = 0.4F;
    float shoulder_degrees = 14;  ///< Over-the-shoulder angle around the target, at `least_distance`.
    float slide_degrees = 28;     ///< Maximum angle that the camera slides around the target, along a wall.
    float widen_degrees = 10;     ///< Added to the field of view at `least_distance`.
};

struct AvoidanceInput {
    FollowShot shot;
    float aspect = 16.0F / 9;
    vec3 feet{0};
    float height = 1.75F;  ///< The target's height.
    vec3 velocity{0};
    float gate_turn = 0;     ///< Yaw that gate crossings have added to the target since the last step.
    float prop_size = 1.5F;  ///< Objects up to this width are props, which the camera does not avoid.
    bool relaxed = false;    ///< If true, the camera ignores obstacles and eases back to the ideal shot.
    /// The camera stays in front of the wall of any gate near the target, so that it can follow the target
    /// through without a cut.
    std::span<const Gate> gates;
    bool may_enter_gates = true;
    bool beyond_gate = false;  ///< True if the camera is on the far side of a gate. It then cannot rise.
};

/// The state of a critically damped spring.
struct Eased {
    float value = 0;
    float speed = 0;
};

/// With a default-constructed state, the first step snaps the camera into place.
struct AvoidanceState {
    bool started = false;
    Eased length;
    Eased slide;     ///< Angle around the target, to the right.
    Eased rise;      ///< 0 at the shot's own elevation, 1 almost straight above the target.
    Eased pinch;     ///< 0 to 1: how far the camera is squeezed inside `least_distance`, beside a gate.
    Eased crop;      ///< 0 to 1: narrows the field of view and crops the feet, to show less outside the room.
    Eased headroom;  ///< Maximum height of the camera above the pivot.
    float side = 1;  ///< Which shoulder the camera favours: 1 for right, -1 for left.
    float wait_left = 0;
    float distance = 0;  ///< The camera's distance from the pivot at the last step.
    float full = 0;      ///< The ideal shot's distance from the pivot.
    float yaw = 0;
    float turn_rate = 0;
};

/// Returns the shot, moved clear of walls. With `seconds` of 0, a started state only follows the player's
/// orbit and casts no rays.
FollowShot step_avoidance(const AvoidanceSettings& settings, AvoidanceState& state,
                          const AvoidanceInput& input, float seconds, const WallCast& cast);

}  // namespace diorama
