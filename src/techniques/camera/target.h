// What a camera needs to know of the character that it follows. character/controller.h fills both structs; a
// game with a character of its own does so itself. Conventions are those of geometry/pose.h.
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
    float step_lag = 0;  ///< How far the view trails the feet's height, so that steps do not shake it.
    Pose sway;           ///< From the upright capsule to where the character is drawn.
    float scale = 1;    ///< What portals have made of its size, `height` included. The camera scales with it.
    PortalId behind{};  ///< As in `GatePass`.

    vec3 center() const { return feet + world_up * (height / 2); }
    /// What its figure occupies.
    Capsule body() const {
        return sway *
               Capsule{feet + world_up * radius, feet + world_up * glm::max(radius, height - radius), radius};
    }
};

/// What has happened to the character since the camera's last step.
struct TargetChanges {
    bool cut = false;     ///< It was teleported, so nothing should be smoothed.
    SpaceMap passage;     ///< Through the gates that it crossed.
    float gate_turn = 0;  ///< The yaw that those gates gave it.
    // Unset, the camera works these two out from where the target was.
    std::optional<float> turned;   ///< The yaw of its own turns.
    std::optional<float> climbed;  ///< The height that it gained, without gate crossings.
    vec2 look{0};                  ///< The player's turn of the view, to the left and up.
};

/// Where a small sphere ends that is cast from the target's centre to a point of its body, and the map of the
/// gates on the way.
inline std::pair<vec3, SpaceMap> cast_from_center(const Casts& casts, const CameraTarget& target,
                                                  vec3 point) {
    const vec3 center = target.center();
    const GatePass pass{target.scale, target.behind};
    // Upright and still, the target holds the point within its own capsule, where no wall can be.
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
