// The path of a moving platform: a list of stops that it visits in turn.
#pragma once

#include <vector>

#include "techniques/geometry/pose.h"

namespace diorama {

inline constexpr std::size_t most_path_stops = 100;

struct PlatformPath {
    struct Stop {
        Pose pose;       ///< Relative to the platform's start pose, so the path moves with the start.
        float wait = 1;  ///< In seconds.

        bool operator==(const Stop&) const = default;
    };

    std::vector<Stop> stops{{}};  ///< The first is the start.
    float speed = 1;
    float turn_degrees_per_second = 45;
    bool loops = false;  ///< After the last stop, go straight to the first instead of reversing.

    /// The duration of one round trip, in seconds. The trip begins with the wait at the first stop.
    float period() const;
    /// The pose at this time, relative to the start. The platform eases in and out, so that riders stay in
    /// place.
    Pose at(float seconds) const;

    bool operator==(const PlatformPath&) const = default;
};

}  // namespace diorama
