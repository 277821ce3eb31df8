// The way of a moving platform: from stop to stop, and back.
#pragma once

#include <vector>

#include "techniques/geometry/pose.h"

namespace diorama {

inline constexpr std::size_t most_path_stops = 100;

struct PlatformPath {
    struct Stop {
        Pose pose;  ///< In the frame of the platform at its start, so the path goes wherever that is put.
        float wait = 1;  ///< In seconds.

        bool operator==(const Stop&) const = default;
    };

    std::vector<Stop> stops{{}};  ///< The first is the start.
    float speed = 1;
    float turn_degrees_per_second = 45;
    bool loops = false;  ///< From the last stop it goes straight to the first, and not back by the others.

    /// The seconds of one round. It begins with the wait at the start.
    float period() const;
    /// In the frame of the start. It speeds up and slows down evenly, so that what rides on it stays put.
    Pose at(float seconds) const;

    bool operator==(const PlatformPath&) const = default;
};

}  // namespace diorama
