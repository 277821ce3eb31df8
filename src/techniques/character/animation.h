// Procedural animation of a jointed figure: idle, walk, trot, run, jump, landing and carrying.
//
// The stride is driven by distance and the legs are solved from the feet, so a planted foot stays put.
// Poses are in the figure's frame: origin at its feet, facing -Z, 1.75 m tall. A limb hangs along its
// joint's -Y.
//
//     advance_animation(rates, animation, settings, character, turned, carrying, seconds);
//     const JointPoses joints = pose_joints(animation);
#pragma once

#include "techniques/character/character.h"

namespace diorama {

/// Cadences are strides (two steps) a second at that gait's own speed.
struct AnimationRates {
    float idle = 0.3F;  ///< Breaths a second.
    float walk = 1.25F;
    float trot = 1.55F;
    float run = 1.85F;
    float jump = 14;    ///< Per second, into and out of the pose in the air.
    float landing = 7;  ///< Per second, up from the crouch.
    float blend = 12;   ///< Per second, between everything else.
};

struct Animation {
    float stride_phase = 0;  ///< 0 to 1.
    float breath_phase = 0;  ///< 0 to 1, over eight breaths.
    float pace = 0;          ///< 0 idle, 1 walk, 2 trot, 3 run.
    vec3 stride{0};          ///< The ground covered in one stride, in the figure's frame.
    float airborne = 0;
    float rising = 0;  ///< -1 falling to 1 rising.
    float impact = 0;  ///< What the crouch is heading for.
    float crouch = 0;
    float carrying = 0;
    float twist = 0;  ///< The yaw by which the figure trails the character's turns.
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

/// The lengths that a model for these joints must have.
namespace bones {
inline constexpr float ankle_height = 0.09F;
inline constexpr float leg = 0.36F;  ///< Thigh and shin alike.
inline constexpr float spine = 0.1F;
inline constexpr float neck = 0.43F;  ///< From the chest's joint.
inline constexpr float upper_arm = 0.24F;
inline constexpr float forearm = 0.22F;
}  // namespace bones

JointPoses pose_joints(const Animation& animation);

}  // namespace diorama
