// A complete third-person camera in one call: camera zones, the rig (rig.h), occluder fading and the
// see-through hole (occlusion.h), and fading walls (fourth_wall.h).
//
// Conventions are those of geometry/pose.h. A step of 0 seconds applies the player's orbit and new settings.
//
//     step_controller(hero_settings, hero, input, seconds, casts);
//     step_camera(settings, state, hero_settings, hero, {.aspect = aspect, .zones = zones}, seconds, casts);
//     for (const Thing& thing : things) draw(state.camera(), thing, state.opacity(thing.key));
#pragma once

#include "techniques/camera/fourth_wall.h"
#include "techniques/camera/hole.h"
#include "techniques/camera/rig.h"
#include "techniques/geometry/casts.h"

namespace diorama {

struct ControllerSettings;
struct ControllerState;

struct CameraSettings {
    RigSettings rig;
    OcclusionSettings occlusion;
    /// With a boom longer than this, `automatic` cuts walls away instead of avoiding them.
    float cutaway_distance = 6.5F;

    bool pulls() const { return occlusion.strategy == OcclusionStrategy::pull; }
    /// Whether the ceiling and the near walls are cut away instead of moving the camera.
    bool cuts_away() const;
};

/// While the character is in `zone`, these settings take the place of the usual ones.
struct CameraZone {
    Zone zone;
    CameraSettings settings;
};

struct CameraInput {
    float aspect = 16.0F / 9;
    std::span<const CameraZone> zones;
    float level_yaw = 0;  ///< The yaw that the level's walls are aligned to.
};

/// Describes a character that your own controller moves. Only `target` is required. Set `changes` when the
/// character teleports or the player orbits.
struct CameraSubject {
    CameraTarget target;
    TargetChanges changes;
    vec2 stick{0};  ///< Movement input relative to the camera: X is right, Y is forward.
};

/// With a default-constructed state, the first step snaps the camera behind the character.
struct CameraState {
    RigState rig;
    RigStep shot;
    SightState sight;
    FourthWallState fourth_walls;
    float hidden = 0;  ///< The fraction of sight lines that are blocked. Faded objects count as blocking.
    CameraTarget target;
    OcclusionSettings occlusion;  ///< The settings in effect, scaled to the character's size.

    const Camera& camera() const { return shot.boom.camera; }
    /// The yaw to use for camera-relative movement.
    float yaw() const { return rig.follow.yaw; }
    /// An object's opacity, from 0 to 1. If you pass its `box`, it fades further as the camera gets close.
    float opacity(ObjectKey key, const std::optional<Obb>& box = std::nullopt) const;
    float character_opacity() const { return sight.character_opacity(); }
    /// How strongly the hole cuts an object, from 0 (not an occluder) to 1.
    float hole_strength(ObjectKey key) const { return cut_strength(sight.occlusion, key); }
};

/// Follows a character from character/controller.h. Consumes the controller's `changes`, and sets its view
/// yaw so that movement stays camera-relative.
void step_camera(const CameraSettings& settings, CameraState& state,
                 const ControllerSettings& controller_settings, ControllerState& controller,
                 const CameraInput& input, float seconds, const Casts& casts);
/// Follows a character that your own controller moves.
void step_camera(const CameraSettings& settings, CameraState& state, const CameraSubject& subject,
                 const CameraInput& input, float seconds, const Casts& casts);

/// The regions that the renderer cuts out of the picture, in world space.
struct CameraCuts {
    std::optional<Hole> hole;  ///< Cuts each object according to its `CameraState::hole_strength`.
    SmallVector<FadingWall, most_fourth_walls> fourth_walls;  ///< These cut every object that blocks sight.
};

/// Interpolated positions, for a frame that is drawn between two simulation steps.
struct DrawnMoment {
    vec3 eye{0};
    vec3 lag{0};  ///< The offset from the character's simulated position to its drawn position.
    std::span<const Gate> gates;  ///< The gates at their drawn positions.
};

/// The cuts for the current frame. Pass the `gates` of the last step.
CameraCuts camera_cuts(const CameraState& state, std::span<const Gate> gates = {},
                       const std::optional<DrawnMoment>& drawn = std::nullopt);

}  // namespace diorama
