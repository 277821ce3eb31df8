// Places where the camera behaves otherwise. Conventions are those of geometry/pose.h.
//
//     const CameraZone cellar{{.center = {0, -2, 0}, .size = {6, 3, 6}}, close_settings};
//     step_camera(settings, state, subject, {.zones = {&cellar, 1}}, seconds, casts);
#pragma once

#include <functional>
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
    std::string preset;  ///< The sandbox's words for its settings. A game gives those in a `CameraZone`.
    float yaw = 0;
    int priority = 0;
    std::optional<float> blend_seconds;  ///< In and out. Unset: by `FollowSettings::framing_damping`.
    std::optional<Rail> rail;

    Obb box() const { return {{center, yaw_pitch_roll(yaw)}, size * 0.5F}; }
    /// Whether the target's feet or centre are in it.
    bool holds(const CameraTarget& target) const;
    /// By priority, and then by being the smaller.
    bool outranks(const Zone& other) const;
};

/// Of those that hold the target, the last of the highest rank. `zone_of` gives an element's `Zone`.
template <typename Zones, typename ZoneOf = std::identity>
auto zone_around(const Zones& zones, const CameraTarget& target, ZoneOf zone_of = {}) {
    const typename Zones::value_type* best = nullptr;
    for (const auto& each : zones) {
        const Zone& zone = std::invoke(zone_of, each);
        if (zone.holds(target) && !(best && std::invoke(zone_of, *best).outranks(zone))) best = &each;
    }
    return best;
}

}  // namespace diorama
