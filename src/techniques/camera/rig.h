// A third-person camera rig in three stages: follow_camera.h computes the ideal shot, avoidance.h moves it
// clear of walls, and boom.h (the spring arm) takes the camera there through any portals.
//
// Conventions are those of geometry/pose.h. A step of 0 seconds applies the player's orbit and new settings.
//
//     const RigInput input{.target = target, .changes = changes, .walls = WallResponse::avoid};
//     draw_from(step_rig(settings, state, input, seconds, queries).boom.camera);
#pragma once

#include "techniques/camera/avoidance.h"
#include "techniques/camera/boom.h"
#include "techniques/camera/zones.h"

namespace diorama {

enum class WallResponse {
    ignore,
    pull,   ///< Shortens the boom immediately, to keep the camera out of all geometry.
    avoid,  ///< Moves away from walls smoothly, before reaching them.
    relax,  ///< Like `ignore`, but blends smoothly from `avoid`.
};

struct RigSettings {
    Framing framing;
    FollowSettings follow;
    AvoidanceSettings avoidance;
    BoomSettings boom;
    float near_distance = 0.05F;
    float heading_degrees = 0;  ///< The yaw for `Framing::fixed_heading`, relative to `RigInput::level_yaw`.
};

struct RigInput {
    CameraTarget target;
    TargetChanges changes;
    vec2 stick{0};               ///< Movement input relative to the camera: X is right, Y is forward.
    const Zone* zone = nullptr;  ///< The zone that the target is in. Supplies the rail and the blend time.
    WallResponse walls = WallResponse::ignore;
    float prop_size = 1.5F;  ///< Objects up to this width are props, which the camera does not avoid.
    float aspect = 16.0F / 9;
    float level_yaw = 0;  ///< The yaw that the level's walls are aligned to.
};

/// With a default-constructed state, the first step snaps the camera behind the target.
struct RigState {
    FollowState follow;
    AvoidanceState avoidance;
    BoomState boom;
    /// From the target's frame to the pivot's. The head can pass through a gate before the centre does.
    SpaceMap pivot_map;
    float step_lag = 0;
    std::optional<float> blend_seconds;  ///< The last zone's blend time, kept until the blend out has ended.
    float blend_left = 0;
    float on_rail = 0;  ///< Blend weight of the zone's rail, from 0 to 1.
    vec3 rail_eye{0};
    std::vector<Gate> scaled_gates;  ///< Scratch buffer.
};

struct RigQueries {
    std::span<const Gate> gates;
    BoomQueries boom;
    WallCast walls;  ///< Needed only for `WallResponse::avoid` and `relax`.
    /// See `cast_from_center` in target.h. Needed only if the target sways or has gates near its head.
    std::function<std::pair<vec3, SpaceMap>(vec3 point)> cast_from_center;
};

struct RigStep {
    BoomResult boom;
    Camera unshortened;  ///< The camera as it would be if nothing had shortened the boom.
    SpaceMap map;        ///< From the target's frame to the camera's.
    bool cut = false;
};

/// Advances the rig. Pass the settings for a target of scale 1; the rig applies the target's scale.
RigStep step_rig(const RigSettings& settings, RigState& state, const RigInput& input, float seconds,
                 const RigQueries& queries);

/// Whether geometry lies between the pivot and the eye, or between the eye and the edges of the near plane.
bool is_lens_in_geometry(const RigState& state, const Camera& camera, std::span<const Gate> gates,
                         const std::function<bool(const Ray& ray, float length)>& raycast);

}  // namespace diorama
