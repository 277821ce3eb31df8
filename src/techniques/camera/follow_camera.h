// Where a third-person camera wants to be, before anything is in its way (for that, see boom.h).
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

/// What a preset sets. The camera eases from one framing to the next.
struct Framing {
    float distance = 3.5F;  ///< Behind the feet.
    float height = 2;       ///< Above the feet.
    float look_height = 1.5F;
    float shoulder = 0;            ///< To the right.
    float look_ahead_seconds = 0;  ///< It looks at where the target will be by then.
    float fov_degrees = 60;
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

struct FollowSettings {
    float height_damping = 2;
    float rotation_damping = 3;
    float framing_damping = 4;
    float max_height_lag = 1;
    float facing_degrees = 130;  ///< It does not swing round while the target is turned further than this.
    /// Steering is relative to the camera, so its swing bends the path. This is its fastest with the stick
    /// forward, and it is less the further the stick is held aside.
    float steered_swing_degrees_per_second = 60;
    float start_wait_seconds = 0.2F;
    float jump_wait_seconds = 0.5F;
    float orbit_wait_seconds = 1;   ///< Seconds of steering after an orbit before the camera swings again.
    float min_pitch_degrees = -70;  ///< Limits of the orbit; below 0 looks down.
    float max_pitch_degrees = 45;
    /// As fractions of the picture's width and height. The target moves in the dead zone without moving the
    /// camera, is followed with damping in the soft zone, and never leaves that.
    vec2 dead_zone{0};
    vec2 soft_zone{0};
    float soft_damping = 3;
};

struct FollowTarget {
    vec3 feet{0};
    float yaw = 0;
    vec3 velocity{0};
    // Unset, these two are worked out from the last step. Set them to leave out a teleport.
    std::optional<float> climbed;  ///< The height gained in this step.
    std::optional<float> turned;   ///< The change of yaw in this step.
    vec2 stick{0};                 ///< How it is steered: to the right of the camera, and forward.
    bool jumping = false;
    float heading = 0;         ///< The camera's yaw under a fixed heading.
    float aspect = 16.0F / 9;  ///< Of the picture.

    bool steered() const { return glm::length(stick) > 1e-3F; }
};

struct FollowState {
    float yaw = 0;
    float pitch = 0;  ///< The orbit's, from the framing's own; positive looks up.
    Framing framing;  ///< As eased so far.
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
    vec3 pivot{0};  ///< Inside the target: where the boom starts.
    Pose camera;
    std::optional<float> fov_degrees;  ///< The framing's. The boom gives it to the lens.
};

/// At rest behind the target, as after a teleport.
FollowState follow_from_behind(const Framing& framing, const FollowTarget& target);
/// The player's turn of the camera, in radians to the left and up.
void orbit_follow(const FollowSettings& settings, FollowState& state, vec2 turn);
void step_follow(const FollowSettings& settings, const Framing& framing, FollowState& state,
                 const FollowTarget& target, float seconds);
/// A `rigid` boom trails the target's height by tilting alone, so that rough ground does not stretch it.
FollowShot follow_shot(const FollowState& state, const FollowTarget& target, bool rigid = false);

}  // namespace diorama
