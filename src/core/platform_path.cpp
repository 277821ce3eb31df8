#include "core/platform_path.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace diorama {
namespace {

/// The wait at one stop, and the move to the next.
struct Leg {
    const PlatformPath::Stop& from;
    const PlatformPath::Stop& to;
    float cruise;  ///< The seconds that the move would take at full speed.
    float ramp;    ///< Those of speeding up, and again of slowing down.

    float seconds() const { return from.wait + cruise + ramp; }
    /// Of the way, at a time since it left.
    float fraction(float time) const {
        const float left = cruise + ramp - time;
        if (time <= 0 || left <= 0) return time <= 0 ? 0 : 1;
        if (time < ramp) return time * time / (2 * ramp * cruise);
        return left < ramp ? 1 - left * left / (2 * ramp * cruise) : (time - ramp / 2) / cruise;
    }
};

std::size_t count_legs(const PlatformPath& path) {
    return path.loops || path.stops.size() == 1 ? path.stops.size() : 2 * (path.stops.size() - 1);
}

Leg leg_of(const PlatformPath& path, std::size_t index) {
    constexpr float acceleration = 3;  // m/s², well under gravity
    constexpr float least_ramp = 0.4F;
    const auto stop = [&](std::size_t step) -> const PlatformPath::Stop& {
        step %= count_legs(path);
        return path.stops[step < path.stops.size() ? step : count_legs(path) - step];
    };
    const Pose& from = stop(index).pose;
    const Pose& to = stop(index + 1).pose;
    const quat turn = to.rotation * glm::conjugate(from.rotation);
    const float angle = 2 * std::atan2(glm::length(vec3(turn.x, turn.y, turn.z)), std::abs(turn.w));
    const float distance = glm::distance(from.position, to.position);
    const float cruise = std::max(distance / path.speed, glm::degrees(angle) / path.turn_degrees_per_second);
    if (cruise == 0) return {stop(index), stop(index + 1), 0, 0};
    const float ramp = std::max(least_ramp, distance / cruise / acceleration);
    // On a short leg it has to slow down before it is at full speed.
    const float peak = std::sqrt(cruise * ramp);
    return {stop(index), stop(index + 1), std::max(cruise, peak), std::min(ramp, peak)};
}

}  // namespace

float PlatformPath::period() const {
    assert(!stops.empty() && speed > 0 && turn_degrees_per_second > 0);
    float total = 0;
    for (std::size_t i = 0; i < count_legs(*this); ++i) total += leg_of(*this, i).seconds();
    return total;
}

Pose PlatformPath::at(float seconds) const {
    const float round = period();
    if (round > 0) seconds = std::fmod(seconds, round);
    for (std::size_t i = 0; i < count_legs(*this); ++i) {
        const Leg leg = leg_of(*this, i);
        if (seconds <= leg.from.wait) return leg.from.pose;
        if (seconds < leg.seconds())
            return interpolate(leg.from.pose, leg.to.pose, leg.fraction(seconds - leg.from.wait));
        seconds -= leg.seconds();
    }
    return stops.front().pose;
}

}  // namespace diorama
