// Places where the camera behaves otherwise. Conventions are those of geometry/pose.h.
//
//     const Zone* zone = zone_around(zones, target);
//     const RigSettings settings = zone ? settings_for(zone->preset) : usual;
//     step_rig(settings, state, {.target = target, .zone = zone}, seconds, queries);
#pragma once

#include <optional>
#include <span>
#include <string>

#include "techniques/camera/target.h"
#include "techniques/geometry/shapes.h"

namespace diorama {

/// The camera stays on this line, at the point nearest to its target. With both ends alike, it is fixed.
struct Rail {
    vec3 from{0};
    vec3 to{0};

    vec3 nearest_to(vec3 point) const;
};

struct Zone {
    std::string name;
    vec3 center{0};
    vec3 size{1};
    std::string preset;  ///< Says which settings hold in it. What the words mean is the game's own affair.
    float yaw = 0;
    int priority = 0;
    std::optional<float> blend_seconds;  ///< In and out. Unset: by `FollowSettings::framing_damping`.
    std::optional<Rail> rail;

    Obb box() const { return {{center, yaw_pitch_roll(yaw)}, size * 0.5F}; }
};

/// Of those that hold the target's feet or centre, the one of highest priority, and then the smallest.
const Zone* zone_around(std::span<const Zone> zones, const CameraTarget& target);

}  // namespace diorama
