// The ideal position of a third-person follow camera, ignoring obstacles. For collision, see boom.h.
//
// Conventions are those of geometry/pose.h. The motion is the same at any frame rate.
//
//     FollowState state = follow_from_behind(framing, target);
//     step_follow(settings, framing, state, target, seconds);
//     const FollowShot shot = follow_shot(state, target);
#pragma once

#include <optional>
#include <string_view>

#include "techniques/geometry/pose.h"

namespace diorama {

/// How the camera frames its target. When the framing changes, the camera eases to the new one.
struct Framing {
    float distance = 3.5F;  ///< Horizontal distance behind the target's feet.
    float height = 2;       ///< The camera's height above the feet.
    /// Height above the feet of the point that the camera looks at.
    float look_height = 1.5F;
    float shoulder = 0;            ///< Over-the-shoulder offset, to the right.
    float look_ahead_seconds = 0;  ///< The camera aims at where the target will be after this time.
    float fov_degrees = 60;
    /// If true, the camera keeps the yaw `FollowTarget::heading` instead of swinging behind the target.
    bool fixed_heading = false;

    bool operator==(const Framing&) const = default;
};

struct FramingPreset {
    std::string_view name;
    Framing framing;
};

inline constexpr FramingPreset framing_presets[]{
    {"indoor", {}},
    {"classic", {.distance = 10, .height = 5}},
    {"shoulder", {.distance = 1.8F, .height = 1.7F, .shoulder = 0.5F, .look_ahead_seconds = 0.1F}},
    {"overhead", {.distance = 3, .height = 8, .fov_degrees = 50, .fixed_heading = true}}};

/// Each damping is a rate per second: a higher value follows more tightly.
struct FollowSettings {
    float height_damping = 2;
    float rotation_damping = 3;
    float framing_damping = 4;
    float max_height_lag = 1;
    /// The camera does not swing behind a target whose yaw differs from its own by more than this.
    float facing_degrees = 130;
    /// Limit on the swing while the stick is held forward. It falls to 0 as the stick moves sideways, because
    /// steering is camera-relative and the swing would curve the target's path.
    float steered_swing_degrees_per_second = 60;
    float start_wait_seconds = 0.2F;
    float jump_wait_seconds = 0.5F;
    /// After an orbit, seconds of steering before the camera swings behind again.
    float orbit_wait_seconds = 1;
    float min_pitch_degrees = -70;  ///< Pitch limits of the orbit. Negative looks down.
    float max_pitch_degrees = 45;
    /// Both zones are fractions of the picture's width and height. Inside the dead zone, the target moves
    /// without moving the camera. In the soft zone, the camera follows with damping. The target never leaves
    /// the soft zone.
    vec2 dead_zone{0};
    vec2 soft_zone{0};
    float soft_damping = 3;
};

struct FollowTarget {
    vec3 feet{0};
    float yaw = 0;
    vec3 velocity{0};
    // If unset, the next two fields are computed from the last step. Set them to exclude a teleport.
    std::optional<float> climbed;  ///< The height gained in this step.
    std::optional<float> turned;   ///< The change of yaw in this step.
    vec2 stick{0};                 ///< Movement input relative to the camera: X is right, Y is forward.
    bool jumping = false;
    float heading = 0;         ///< The camera's yaw if `Framing::fixed_heading` is set.
    float aspect = 16.0F / 9;  ///< The picture's width over its height.

    bool steered() const { return glm::length(stick) > 1e-3F; }
};

struct FollowState {
    float yaw = 0;
    float pitch = 0;  ///< The player's orbit pitch, relative to the framing. Positive looks up.
    Framing framing;  ///< The current, eased framing.
    float height_lag = 0;
    vec3 lead{0};
    vec2 slack{0};  ///< How far the target has moved to the right and up within the soft zone, in metres.

    float steered_seconds = 0;
    float jump_seconds = 0;
    float orbit_wait_left = 0;
    std::optional<vec3> target_feet;  ///< At the last step.
    float target_yaw = 0;
};

struct FollowShot {
    vec3 pivot{0};  ///< The start of the boom, inside the target.
    Pose camera;
    std::optional<float> fov_degrees;  ///< The framing's field of view, which `step_boom` copies to the lens.
};

/// A state with the camera at rest behind the target. Use it at the start and after a teleport.
FollowState follow_from_behind(const Framing& framing, const FollowTarget& target);
/// Applies the player's orbit input. `turn` is in radians, to the left and up.
void orbit_follow(const FollowSettings& settings, FollowState& state, vec2 turn);
void step_follow(const FollowSettings& settings, const Framing& framing, FollowState& state,
                 const FollowTarget& target, float seconds);
/// The ideal camera for the current state. With `rigid`, height lag only tilts the boom, so that rough ground
/// does not change its length.
FollowShot follow_shot(const FollowState& state, const FollowTarget& target, bool rigid = false);

}  // namespace diorama
