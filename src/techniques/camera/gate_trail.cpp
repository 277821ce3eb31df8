#include "techniques/camera/gate_trail.h"

#include <algorithm>

namespace diorama {
namespace {

constexpr int most_laps = 8;

/// The next point on a way from `from` to `to` that meets the opening's plane only within the opening.
vec3 funnelled(const Opening& opening, vec3 from, vec3 to, float margin) {
    constexpr float slack = 1e-3F;
    const vec3 start = opening.pose.local_point(from);
    const vec3 end = opening.pose.local_point(to);
    if (end.z >= 0) return to;
    const vec2 limit = glm::max(opening.half_size - margin, vec2(0));
    const auto within = [&](vec2 at) { return glm::all(glm::lessThanEqual(glm::abs(at), limit + slack)); };
    if (start.z < -1e-4F) return opening.pose.point(vec3(glm::clamp(vec2(start), -limit, limit), margin));

    const vec2 met(glm::mix(start, end, start.z / std::max(start.z - end.z, 1e-6F)));
    if (within(met)) return to;
    // From beside the opening it first comes level with it, or it would graze the rim.
    return opening.pose.point(vec3(glm::clamp(met, -limit, limit), within(vec2(start)) ? -slack : margin));
}

bool leads_anywhere(const Pose& map, vec3 point) {
    return glm::distance(map.point(point), point) > 0.01F || std::abs(map.rotation.w) < 0.9999F;
}

}  // namespace

Pose GateTrail::map() const {
    Pose all;
    for (int lap = 0; lap < laps; ++lap) all = gate.map * all;
    return all;
}

GateTrail straight_trail(std::span<const Gate> gates, vec3 target, vec3 eye) {
    const auto first = first_crossing(gates, target, eye);
    if (!first) return {.eye = eye};
    return {eye, gates[first->gate], pass_through(gates, target, eye).gates};
}

void follow_across(GateTrail& trail, std::span<const Gate> gates, vec3 before, const Pose& passage) {
    trail.eye = passage.point(trail.eye);
    if (std::ranges::find(gates, trail.gate) == gates.end()) trail.laps = 0;
    if (gates.empty() || !leads_anywhere(passage, before)) return;

    // The map cannot tell which gate it was: two in one wall have the same.
    const Gate& taken = *std::ranges::min_element(gates, {}, [&](const Gate& gate) {
        const vec3 local = gate.entry.pose.local_point(before);
        return glm::length(vec3(glm::max(glm::abs(vec2(local)) - gate.entry.half_size, 0.0F), local.z));
    });
    if (trail.laps > 0 && taken == trail.gate) {
        --trail.laps;
    } else if (trail.laps > 0 || taken.exit.plane().distance(trail.eye) < 0) {
        const auto back = std::ranges::find(gates, taken.exit, &Gate::entry);
        if (back == gates.end()) return;
        trail.laps = *back == trail.gate ? std::min(trail.laps + 1, most_laps) : 1;
        trail.gate = *back;
    }
}

vec3 next_waypoint(const GateTrail& trail, std::span<const Gate> gates, const EyeMove& move) {
    if (trail.laps > 0) {
        const Pose map = trail.map();
        return funnelled(trail.gate.exit, map.point(trail.eye), map.point(move.goal), move.margin);
    }
    if (move.admitted) return funnelled(move.admitted->entry, trail.eye, move.goal, move.margin);
    const auto barred = first_crossing(gates, trail.eye, move.goal);
    if (!barred) return move.goal;
    const Plane front = gates[barred->gate].entry.plane();
    return move.goal + front.normal * (move.margin - front.distance(move.goal));
}

void move_eye(GateTrail& trail, std::span<const Gate> gates, const EyeMove& move) {
    constexpr int most_legs = 4;
    float left = move.reach;
    for (int leg = 0; leg < most_legs && left > 0; ++leg) {
        const Pose map = trail.map();
        const vec3 from = map.point(trail.eye);
        const vec3 way = next_waypoint(trail, gates, move) - from;
        const vec3 to = from + no_longer_than(way, left);
        left -= glm::length(way);
        trail.eye = map.local_point(to);

        const auto crossed = first_crossing(gates, from, to);
        if (!crossed) continue;
        const Gate& gate = gates[crossed->gate];
        if (trail.laps == 0) trail.gate = gate;
        trail.laps += gate == trail.gate ? 1 : -1;
    }
}

}  // namespace diorama
