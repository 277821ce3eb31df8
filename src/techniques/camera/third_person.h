// The whole third-person camera in one call: zones, the rig of rig.h, the fades and the hole of occlusion.h,
// and the fading walls of fourth_wall.h.
//
// Conventions are those of geometry/pose.h. A step of no time applies the player's orbit and new settings.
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
    float cutaway_distance =
        6.5F;  ///< With a longer boom, `automatic` stays out and lets the walls give way.

    bool pulls() const { return occlusion.strategy == OcclusionStrategy::pull; }
    /// Whether the ceiling and the near walls give way, and not the camera.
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
    float level_yaw = 0;  ///< The direction of the level's walls.
};

/// A character of the game's own. Its `target` is enough, unless it is teleported or the player orbits.
struct CameraSubject {
    CameraTarget target;
    TargetChanges changes;
    vec2 stick{0};  ///< How it is steered: to the right of this camera, and forward.
};

/// A fresh one puts the camera behind the character at once.
struct CameraState {
    RigState rig;
    RigStep shot;
    SightState sight;
    FourthWallState fourth_walls;
    float hidden = 0;  ///< The fraction of the lines of sight that are blocked, by what is faded too.
    CameraTarget target;
    OcclusionSettings occlusion;  ///< Those in force, at the character's size.

    const Camera& camera() const { return shot.boom.camera; }
    /// What steering follows.
    float yaw() const { return rig.follow.yaw; }
    /// From 0 to 1. With the object's box, it fades further as the lens comes up to it.
    float opacity(ObjectKey key, const std::optional<Obb>& box = std::nullopt) const;
    float character_opacity() const { return sight.character_opacity(); }
    /// How much the hole takes of an object: 0 for one that hides nothing, up to 1.
    float hole_strength(ObjectKey key) const { return cut_strength(sight.occlusion, key); }
};

/// For character/controller.h. It takes the controller's `changes`, and turns its steering with the camera.
void step_camera(const CameraSettings& settings, CameraState& state,
                 const ControllerSettings& controller_settings, ControllerState& controller,
                 const CameraInput& input, float seconds, const Casts& casts);
void step_camera(const CameraSettings& settings, CameraState& state, const CameraSubject& subject,
                 const CameraInput& input, float seconds, const Casts& casts);

/// What a renderer leaves out of the picture, in the world.
struct CameraCuts {
    std::optional<Hole> hole;                                 ///< Cut in each object by its `hole_strength`.
    SmallVector<FadingWall, most_fourth_walls> fourth_walls;  ///< Cut in all that blocks sight.
};

/// For a picture that is drawn between two steps.
struct DrawnMoment {
    vec3 eye{0};
    vec3 lag{0};                  ///< From where the character is to where it is drawn.
    std::span<const Gate> gates;  ///< Where they are drawn.
};

/// `gates` are those of the last step.
CameraCuts camera_cuts(const CameraState& state, std::span<const Gate> gates = {},
                       const std::optional<DrawnMoment>& drawn = std::nullopt);

}  // namespace diorama
