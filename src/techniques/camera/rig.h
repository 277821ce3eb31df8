// A whole third-person camera rig: zones choose the framing, follow_camera.h says where the camera wants to
// be, and boom.h, the spring arm, takes it there past walls and through gates.
//
// Conventions are those of geometry/pose.h. A step of no time applies the player's orbit and new settings.
//
//     const RigInput input{.target = target, .changes = changes, .stick = stick, .pull = true};
//     draw_from(step_rig(settings, state, input, seconds, queries).boom.camera);
#pragma once

#include <string>

#include "techniques/camera/boom.h"
#include "techniques/camera/target.h"

namespace diorama {

/// A box inside which the camera takes another preset.
struct Zone {
    std::string name;
    vec3 center{0};
    vec3 size{1};
    std::size_t preset = 0;  ///< In `framing_presets`.

    Aabb box() const { return Aabb::around(center, size * 0.5F); }
};

/// The smallest that holds the target's feet or centre, so that one zone can lie inside another.
const Zone* zone_around(std::span<const Zone> zones, const CameraTarget& target);

struct RigSettings {
    Framing framing;  ///< Outside every zone.
    FollowSettings follow;
    BoomSettings boom;
    float near_distance = 0.05F;
    float heading_degrees = 0;  ///< From `RigInput::level_yaw`, under a fixed heading.
};

struct RigInput {
    CameraTarget target;
    TargetChanges changes;
    vec2 stick{0};  ///< How the target is steered: to the right of this camera, and forward.
    std::span<const Zone> zones;
    bool pull = false;  ///< Shortens the boom to keep the lens out of walls.
    float aspect = 16.0F / 9;
    float level_yaw = 0;  ///< The direction of the level's walls.
};

/// A fresh one puts the camera behind the target at once.
struct RigState {
    FollowState follow;
    BoomState boom;
    Pose
        pivot_map;  ///< From the target's frame to the pivot's: a head can be in a gate before the centre is.
    float step_lag = 0;
};

struct RigQueries {
    std::span<const Gate> gates;
    BoomQueries boom;
    /// Where a small sphere ends that is cast from the target's centre to a point of its body, and the map of
    /// the gates on the way. Needed only for a target that sways or has gates near its head.
    std::function<std::pair<vec3, Pose>(vec3 point)> cast_from_center;
};

struct RigStep {
    BoomResult boom;
    Camera unshortened;  ///< The camera as it would be if nothing had shortened the boom.
    Pose map;            ///< From the target's frame to the camera's.
    bool cut = false;
};

RigStep step_rig(const RigSettings& settings, RigState& state, const RigInput& input, float seconds,
                 const RigQueries& queries);

/// Whether anything lies between the pivot and the eye, or the eye and the edges of the near plane.
bool is_lens_in_geometry(const RigState& state, const Camera& camera, std::span<const Gate> gates,
                         const std::function<bool(const Ray& ray, float length)>& raycast);

}  // namespace diorama
