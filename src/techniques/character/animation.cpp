#include "techniques/character/animation.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace diorama {
namespace {

constexpr float full_turn = glm::two_pi<float>();
constexpr float breaths_per_cycle = 8;

/// A value for each of idle, walk, trot and run.
using ByPace = std::array<float, 4>;

float at_pace(float pace, const ByPace& values) {
    const std::size_t below = pace >= 2 ? 2 : (pace >= 1 ? 1 : 0);
    return glm::mix(values[below], values[below + 1], pace - static_cast<float>(below));
}

float pace_of(const CharacterSettings& settings, float speed) {
    const ByPace speeds{0, settings.walk_speed, settings.trot_speed, settings.run_speed};
    float pace = 0;
    for (std::size_t i = 1; i < speeds.size(); ++i) {
        pace += std::clamp((speed - speeds[i - 1]) / std::max(speeds[i] - speeds[i - 1], 0.01F), 0.0F, 1.0F);
    }
    return pace;
}

Pose joint(const Pose& parent, vec3 at, float yaw, float pitch, float roll = 0) {
    return parent * Pose{at, yaw_pitch_roll(yaw, pitch, roll)};
}

/// Two equal bones from the hip toward the ankle, with the knee in front.
LimbPoses solve_leg(vec3 hip, vec3 ankle, float foot_pitch) {
    const vec3 reach = ankle - hip;
    const float length = glm::length(reach);
    const float bend = std::acos(std::min(length / (2 * bones::leg), 1.0F));
    const Pose straight{hip, quat(-world_up, reach / length)};
    const Pose thigh = joint(straight, vec3(0), 0, bend);
    const Pose shin = joint(thigh, -world_up * bones::leg, 0, -2 * bend);
    return {thigh, shin, {shin.point(-world_up * bones::leg), yaw_pitch_roll(0, foot_pitch)}};
}

LimbPoses pose_leg(const Animation& now, const Pose& hips, float side) {
    constexpr float longest_contact = 0.66F;  // metres that a planted foot can cover
    const float phase = glm::fract(now.stride_phase + (side > 0 ? 0.5F : 0));
    const float planted = std::min(0.6F, longest_contact / std::max(glm::length(now.stride), 0.01F));
    const float swing = std::max(0.0F, (phase - planted) / (1 - planted));
    const float lift = std::sin(swing * glm::pi<float>());
    // From 0.5 ahead to 0.5 behind while planted. The swing follows through before it comes forward.
    const float ahead = phase < planted
                            ? 0.5F - phase / planted
                            : glm::smoothstep(0.0F, 1.0F, swing) - 0.5F - 0.25F * std::sin(swing * full_turn);

    vec3 ankle = vec3(side * 0.1F, bones::ankle_height, 0) + now.stride * (planted * ahead);
    ankle.y += lift * at_pace(now.pace, {0, 0.11F, 0.22F, 0.32F}) * (1.3F - 0.6F * swing);
    const float toe = lift * (swing - 0.7F) * at_pace(now.pace, {0, 1.4F, 2.2F, 2.6F});

    const float tuck = 0.16F + 0.1F * now.rising;
    const vec3 in_air(side * 0.12F, bones::ankle_height + tuck * (1 - 0.5F * side), 0.04F + side * 0.17F);
    return solve_leg(hips.point({side * 0.1F, 0, 0}), glm::mix(ankle, in_air, now.airborne),
                     glm::mix(toe, -0.5F, now.airborne));
}

LimbPoses pose_arm(const Animation& now, const Pose& chest, float side) {
    const float swing = side * std::cos(now.stride_phase * full_turn);
    // Shoulder forward, shoulder outward, elbow.
    vec3 angles(swing * at_pace(now.pace, {0, 0.55F, 0.75F, 1}) - at_pace(now.pace, {0, 0, 0.15F, 0.2F}),
                0.14F, at_pace(now.pace, {0.2F, 0.45F, 1.3F, 1.55F}) + 0.07F * swing * now.pace);
    angles = glm::mix(angles, vec3(0.3F + 0.5F * side * now.rising, 0.85F - 0.4F * now.rising, 0.7F),
                      now.airborne);
    angles += now.crouch * vec3(0.4F, 0.3F, 0.4F);
    angles = glm::mix(angles, vec3(0.95F, 0.02F, 0.65F), now.carrying);

    const Pose upper = joint(chest, {side * 0.215F, 0.33F, 0}, 0, angles.x, side * angles.y);
    const Pose lower = joint(upper, -world_up * bones::upper_arm, 0, angles.z);
    return {upper, lower, joint(lower, -world_up * bones::forearm, 0, 0.1F)};
}

}  // namespace

void advance_animation(const AnimationRates& rates, Animation& animation, const CharacterSettings& settings,
                       const CharacterState& character, float turned, bool carrying, float seconds) {
    assert(seconds >= 0);
    const auto ease = [seconds](auto& value, auto target, float rate) {
        value = glm::mix(target, value, std::exp(-rate * seconds));
    };
    if (character.grounded) {
        const vec3 velocity = level_part(character.velocity - character.ground_velocity);
        const float speed = glm::length(velocity);
        ease(animation.pace, pace_of(settings, speed), rates.blend);
        const float cadence = at_pace(animation.pace, {0.6F * rates.walk, rates.walk, rates.trot, rates.run});
        ease(animation.stride, yaw_pitch_roll(-character.yaw) * velocity / cadence, 2 * rates.blend);
        if (animation.pace > 1e-3F)
            animation.stride_phase = glm::fract(animation.stride_phase + cadence * seconds);
    }
    animation.breath_phase = glm::fract(animation.breath_phase + rates.idle * seconds / breaths_per_cycle);
    ease(animation.airborne, character.grounded ? 0.0F : 1.0F, rates.jump);
    ease(animation.rising, std::clamp(character.velocity.y / 3, -1.0F, 1.0F), rates.jump);
    ease(animation.crouch, animation.impact, 4 * rates.landing);
    ease(animation.impact, 0.0F, rates.landing);
    ease(animation.carrying, carrying ? 1.0F : 0.0F, rates.blend);
    animation.twist = std::remainder(animation.twist - turned, full_turn);
    ease(animation.twist, 0.0F, 1.5F * rates.blend);
}

void absorb_landing(Animation& animation, float speed) {
    animation.impact = std::max(animation.impact, std::min(speed / 6, 1.4F));
}

Animation interpolate(const Animation& from, const Animation& to, float fraction) {
    const auto mix = [&](auto member) { return glm::mix(from.*member, to.*member, fraction); };
    const auto around = [&](float Animation::*member, float period) {
        return from.*member + fraction * std::remainder(to.*member - from.*member, period);
    };
    return {around(&Animation::stride_phase, 1),
            around(&Animation::breath_phase, 1),
            mix(&Animation::pace),
            mix(&Animation::stride),
            mix(&Animation::airborne),
            mix(&Animation::rising),
            mix(&Animation::impact),
            mix(&Animation::crouch),
            mix(&Animation::carrying),
            around(&Animation::twist, full_turn)};
}

JointPoses pose_joints(const Animation& animation) {
    const float pace = animation.pace;
    const float on_foot = 1 - animation.airborne;
    const float still = std::max(0.0F, 1 - pace) * on_foot;
    const float stride = animation.stride_phase * full_turn;
    const float breath = std::sin(animation.breath_phase * breaths_per_cycle * full_turn);
    const float glance = std::pow(std::sin(animation.breath_phase * 2 * full_turn), 7.0F);

    // A walk is highest over the planted foot; a run is lowest there.
    const float bob = at_pace(pace, {0, 0.022F, -0.02F, -0.035F}) *
                      std::cos(2 * stride - at_pace(pace, {2.6F, 2.6F, 1.6F, 1.3F}));
    const float sag = at_pace(pace, {0.008F, 0.05F, 0.06F, 0.07F}) - bob + 0.003F * (1 - breath) * still;
    const float height = bones::ankle_height + 2 * bones::leg - sag * on_foot - 0.22F * animation.crouch;
    const float swivel = std::cos(stride) * at_pace(pace, {0, 0.1F, 0.13F, 0.16F}) * on_foot;
    const float lean =
        at_pace(pace, {0, 0.05F, 0.15F, 0.28F}) + 0.4F * animation.crouch - 0.1F * animation.carrying;

    JointPoses joints;
    joints.hips = joint({}, {0, height, 0.06F * animation.crouch}, -swivel, -0.3F * lean);
    joints.chest = joint(joints.hips, world_up * bones::spine, swivel * (2.2F - 1.2F * animation.carrying),
                         0.015F * breath - 0.7F * lean);
    joints.head = joint(joints.chest, world_up * bones::neck, 0.55F * glance * still - 1.2F * swivel,
                        0.7F * lean + 0.2F * animation.rising * animation.airborne, 0.06F * glance * still);
    const float flutter = std::sin(2 * stride) * at_pace(pace, {0, 0.1F, 0.18F, 0.22F});
    joints.scarf = joint(joints.chest, {0.07F, bones::neck - 0.02F, 0.12F}, 0,
                         flutter - at_pace(pace, {0.3F, 0.6F, 1, 1.25F}) +
                             0.8F * std::min(0.0F, animation.rising) * animation.airborne,
                         0.15F + 0.5F * swivel);
    for (const std::size_t i : {0U, 1U}) {
        const float side = i == 0 ? -1 : 1;
        joints.arms[i] = pose_arm(animation, joints.chest, side);
        joints.legs[i] = pose_leg(animation, joints.hips, side);
    }
    return joints;
}

}  // namespace diorama
