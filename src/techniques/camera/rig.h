// A whole third-person camera rig: follow_camera.h says where the camera wants to be, avoidance.h moves that
// clear of walls, and boom.h, the spring arm, takes it there through gates.
//
// Conventions are those of geometry/pose.h. A step of no time applies the player's orbit and new settings.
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
    pull,   ///< Shortens the boom at once, to keep the lens out of everything.
    avoid,  ///< Moves ahead of need, and never suddenly.
    relax,  ///< As `ignore`, but it gets there smoothly from `avoid`.
};

struct RigSettings {
    Framing framing;
    FollowSettings follow;
    AvoidanceSettings avoidance;
    BoomSettings boom;
    float near_distance = 0.05F;
    float heading_degrees = 0;  ///< From `RigInput::level_yaw`, under a fixed heading.
};

struct RigInput {
    CameraTarget target;
    TargetChanges changes;
    vec2 stick{0};               ///< How the target is steered: to the right of this camera, and forward.
    const Zone* zone = nullptr;  ///< The one that the target is in, for its rail and its blend.
    WallResponse walls = WallResponse::ignore;
    float prop_size = 1.5F;  ///< What is no wider is not avoided.
    float aspect = 16.0F / 9;
    float level_yaw = 0;  ///< The direction of the level's walls.
};

/// A fresh one puts the camera behind the target at once.
struct RigState {
    FollowState follow;
    AvoidanceState avoidance;
    BoomState boom;
    /// From the target's frame to the pivot's: a head can be in a gate before the centre is.
    SpaceMap pivot_map;
    float step_lag = 0;
    std::optional<float> blend_seconds;  ///< Of the last zone, until the camera has blended out of it.
    float blend_left = 0;
    float on_rail = 0;  ///< 0 to 1.
    vec3 rail_eye{0};
    std::vector<Gate> scaled_gates;  ///< Scratch.
};

struct RigQueries {
    std::span<const Gate> gates;
    BoomQueries boom;
    WallCast walls;  ///< Needed only to avoid them.
    /// Where a small sphere ends that is cast from the target's centre to a point of its body, and the map of
    /// the gates on the way. Needed only for a target that sways or has gates near its head.
    std::function<std::pair<vec3, SpaceMap>(vec3 point)> cast_from_center;
};

struct RigStep {
    BoomResult boom;
    Camera unshortened;  ///< The camera as it would be if nothing had shortened the boom.
    SpaceMap map;        ///< From the target's frame to the camera's.
    bool cut = false;
};

/// The settings are those for a target of scale 1.
RigStep step_rig(const RigSettings& settings, RigState& state, const RigInput& input, float seconds,
                 const RigQueries& queries);

/// Whether anything lies between the pivot and the eye, or the eye and the edges of the near plane.
bool is_lens_in_geometry(const RigState& state, const Camera& camera, std::span<const Gate> gates,
                         const std::function<bool(const Ray& ray, float length)>& raycast);

}  // namespace diorama
