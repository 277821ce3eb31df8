// Camera zones: trigger boxes in which the camera uses other settings, or moves on a rail.
// Conventions are those of geometry/pose.h.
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

/// The camera stays on this segment, at the point nearest its target. Equal ends give a fixed camera.
struct Rail {
    vec3 from{0};
    vec3 to{0};

    vec3 nearest_to(vec3 point) const;
};

struct Zone {
    std::string name;
    vec3 center{0};
    vec3 size{1};
    std::string preset;  ///< The zone's settings as text, for the sandbox only. A game uses `CameraZone`.
    float yaw = 0;
    int priority = 0;
    /// Time to blend in and out. If unset, `FollowSettings::framing_damping` applies.
    std::optional<float> blend_seconds;
    std::optional<Rail> rail;

    Obb box() const { return {{center, yaw_pitch_roll(yaw)}, size * 0.5F}; }
    /// Whether the target is in the zone, judged by its lower half (feet to centre).
    bool holds(const CameraTarget& target) const;
    /// The higher priority wins. If the priorities are equal, the smaller zone wins.
    bool outranks(const Zone& other) const;
};

/// The highest-ranking zone that contains the target, or null. The last one wins a tie. `zone_of` returns the
/// `Zone` of an element.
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
