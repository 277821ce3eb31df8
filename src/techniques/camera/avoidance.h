// Collision avoidance for a follow camera: it feels for the walls around its target, and moves before it has
// to.
//
// Each step scores some places for the lens, by how much of the picture they would lose to what lies behind a
// wall, and how far they are from the shot. The lens eases toward the best: nearer, to one side, or higher.
// Its yaw stays the player's. Where a wall leaves less than the least distance it goes behind that wall,
// which fourth_wall.h then fades. So nothing ever makes it jump.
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
    float least_distance = 1.3F;          ///< Less in proportion for a target under 1.75 m.
    float clearance = 0.22F;              ///< From a wall or a ceiling, where there is room.
    float turn_degrees_per_second = 180;  ///< It stays near enough to get clear of a turn this fast.
    float max_speed = 5.4F;               ///< Of the change in distance.
    float out_speed = 1;
    float out_wait_seconds = 0.4F;
    float shoulder_degrees = 14;  ///< Around the target, at the least distance.
    float slide_degrees = 28;     ///< The furthest that it goes around the target, along a wall.
    float widen_degrees = 10;     ///< Added to the field of view, at the least distance.
};

struct AvoidanceInput {
    FollowShot shot;
    float aspect = 16.0F / 9;
    vec3 feet{0};
    float height = 1.75F;  ///< Of the target.
    vec3 velocity{0};
    float gate_turn = 0;     ///< The yaw that gates have given the target since the last step.
    float prop_size = 1.5F;  ///< What is no wider does not move it.
    bool relaxed = false;    ///< It heads for the shot, whatever is in the way.
    /// The lens stays in front of the wall of one that the target is near, or entering it would be a cut.
    std::span<const Gate> gates;
    bool may_enter_gates = true;
    bool beyond_gate = false;  ///< The lens is, so it cannot rise.
};

/// A value that eases to a goal as a critically damped spring does.
struct Eased {
    float value = 0;
    float speed = 0;
};

/// A fresh one takes its place at once.
struct AvoidanceState {
    bool started = false;
    Eased length;
    Eased slide;     ///< Around the target, to the right.
    Eased rise;      ///< 0 to 1, of the way to straight above.
    Eased pinch;     ///< 0 to 1: nearer than the least distance, beside a gate.
    Eased crop;      ///< 0 to 1: a narrower lens, without the feet, so that less of the outside shows.
    Eased headroom;  ///< How far above the pivot the lens may be.
    float side = 1;  ///< The shoulder: 1 for the right.
    float wait_left = 0;
    float distance = 0;  ///< From the pivot, at the last step.
    float full = 0;      ///< The shot's own.
    float yaw = 0;
    float turn_rate = 0;
};

/// A step of no time casts no rays, and applies the player's orbit.
FollowShot step_avoidance(const AvoidanceSettings& settings, AvoidanceState& state,
                          const AvoidanceInput& input, float seconds, const WallCast& cast);

}  // namespace diorama
