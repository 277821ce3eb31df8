// What a follow camera needs to know about its character. character/controller.h fills in both structs. If
// you use your own character controller, fill them in yourself. Conventions are those of geometry/pose.h.
//
//     const CameraTarget target{.feet = feet, .yaw = yaw, .velocity = velocity};
#pragma once

#include "techniques/geometry/casts.h"

namespace diorama {

struct CameraTarget {
    vec3 feet{0};
    float height = 1.75F;
    float radius = 0.3F;
    float yaw = 0;
    vec3 velocity{0};
    bool grounded = true;
    bool jumping = false;
    float step_lag = 0;  ///< Step smoothing: how far the view lags below the feet on stairs.
    Pose sway;           ///< The transform from the upright collision capsule to the character as drawn.
    float scale = 1;    ///< Size factor from portals, already applied to `height`. The camera scales with it.
    PortalId behind{};  ///< See `GatePass::behind`.

    vec3 center() const { return feet + world_up * (height / 2); }
    /// The capsule around the character as drawn.
    Capsule body() const {
        return sway *
               Capsule{feet + world_up * radius, feet + world_up * glm::max(radius, height - radius), radius};
    }
};

/// What has happened to the character since the camera's last step.
struct TargetChanges {
    bool cut = false;     ///< The character was teleported, so the camera snaps without smoothing.
    SpaceMap passage;     ///< The combined map of the gates that the character crossed.
    float gate_turn = 0;  ///< The yaw that those gates added.
    // If unset, the next two fields are computed from the target's last position and yaw.
    std::optional<float> turned;   ///< The change of yaw, excluding gate crossings.
    std::optional<float> climbed;  ///< The height gained, excluding gate crossings.
    vec2 look{0};                  ///< The player's orbit input, in radians to the left and up.
};

/// Casts a small sphere from the target's centre to `point` on its body. Returns where the sphere stops, and
/// the combined map of the gates on the way.
inline std::pair<vec3, SpaceMap> cast_from_center(const Casts& casts, const CameraTarget& target,
                                                  vec3 point) {
    const vec3 center = target.center();
    const GatePass pass{target.scale, target.behind};
    // Without sway the point is inside the collision capsule, so no wall can be in the way.
    const bool inside = target.sway == Pose() && target.step_lag >= 0;
    if (const float length = glm::distance(center, point); !inside && length > 0) {
        const Ray way{center, (point - center) / length};
        const auto hit = casts.capsule_cast(Capsule::sphere(center, 0.1F * target.scale), way.direction,
                                            length, {.layer = CastLayer::fixed_solids, .pass = pass});
        if (hit) point = way.at(hit->distance);
    }
    const SpaceMap map = pass_through(casts.gates(), center, point, pass).map;
    return {map.point(point), map};
}

}  // namespace diorama
