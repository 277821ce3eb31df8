// Procedural animation of a jointed figure: idle, walk, trot, run, jump, landing and carrying.
//
// The stride advances with distance and the legs use two-bone IK, so planted feet do not slide. Poses are in
// model space: the origin is at the feet, and the figure faces -Z and is 1.75 m tall. Each limb extends along
// its joint's -Y.
//
//     advance_animation(rates, animation, settings, character, turned, carrying, seconds);
//     const JointPoses joints = pose_joints(animation);
#pragma once

#include "techniques/character/character.h"

namespace diorama {

/// `walk`, `trot` and `run` are in strides (two steps) per second, at the speed of that gait.
struct AnimationRates {
    float idle = 0.3F;  ///< Breaths a second.
    float walk = 1.25F;
    float trot = 1.55F;
    float run = 1.85F;
    float jump = 14;    ///< Blend rate into and out of the airborne pose, per second.
    float landing = 7;  ///< Recovery rate from the landing crouch, per second.
    float blend = 12;   ///< Blend rate between all other poses, per second.
};

struct Animation {
    float stride_phase = 0;  ///< 0 to 1.
    float breath_phase = 0;  ///< 0 to 1, over eight breaths.
    float pace = 0;          ///< 0 idle, 1 walk, 2 trot, 3 run.
    vec3 stride{0};          ///< The ground covered in one stride, in the figure's frame.
    float airborne = 0;
    float rising = 0;  ///< -1 falling to 1 rising.
    float impact = 0;  ///< The value that `crouch` eases toward after a landing.
    float crouch = 0;
    float carrying = 0;
    float twist = 0;  ///< The yaw by which the figure lags behind the character's turns.
};

/// `turned` is the character's change of yaw in this step.
void advance_animation(const AnimationRates& rates, Animation& animation, const CharacterSettings& settings,
                       const CharacterState& character, float turned, bool carrying, float seconds);
void absorb_landing(Animation& animation, float speed);
Animation interpolate(const Animation& from, const Animation& to, float fraction);

struct LimbPoses {
    Pose upper;
    Pose lower;
    Pose end;  ///< The hand or the foot.
};

struct JointPoses {
    Pose hips;
    Pose chest;
    Pose head;
    Pose scarf;
    std::array<LimbPoses, 2> arms;  ///< Left, right.
    std::array<LimbPoses, 2> legs;
};

/// Bone lengths in metres. A model that uses these joints must match them.
namespace bones {
inline constexpr float ankle_height = 0.09F;
inline constexpr float leg = 0.36F;  ///< The length of the thigh, and of the shin.
inline constexpr float spine = 0.1F;
inline constexpr float neck = 0.43F;  ///< From the chest's joint.
inline constexpr float upper_arm = 0.24F;
inline constexpr float forearm = 0.22F;
}  // namespace bones

JointPoses pose_joints(const Animation& animation);

}  // namespace diorama
