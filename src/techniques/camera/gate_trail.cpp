#include "techniques/camera/gate_trail.h"

#include <algorithm>

namespace diorama {
namespace {

constexpr std::size_t most_laps = 8;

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

bool leads_anywhere(const SpaceMap& map, vec3 point) {
    return glm::distance(map.point(point), point) > 0.01F || std::abs(map.rotation.w) < 0.9999F;
}

void set_gates(GateTrail& trail, std::span<const Gate> first, std::span<const Gate> then = {}) {
    SmallVector<Gate, 2> joined;
    for (const std::span<const Gate> part : {first, then}) {
        for (const Gate& gate : part) {
            if (joined.size() < most_laps) joined.push_back(gate);
        }
    }
    trail.gates = std::move(joined);
}

/// Takes over where the trail's gates are now.
void refresh_gates(GateTrail& trail, std::span<const Gate> gates) {
    for (Gate& known : trail.gates) {
        const auto now =
            std::ranges::find_if(gates, [&](const Gate& gate) { return is_same_gate(gate, known); });
        if (now == gates.end()) return trail.gates.clear();
        known = *now;
    }
}

/// The eye then moves relative to the gate, as if that stood still.
void ride_along(GateTrail& trail, std::span<const Gate> gates, float seconds) {
    for (const Gate& gate : gates) {
        if (!gate.entry.moves()) continue;
        const vec3 step = gate.entry.velocity_at(trail.eye) * seconds;
        const bool rides = trail.gates.empty()
                               ? distance_to(gate.entry, trail.eye) < 0.1F + 2 * glm::length(step)
                               : is_same_gate(gate, trail.gates.front());
        if (!rides) continue;
        trail.eye += step;
        return;
    }
}

}  // namespace

SpaceMap GateTrail::map() const {
    SpaceMap all;
    for (const Gate& gate : gates) all = gate.map * all;
    return all;
}

GateTrail straight_trail(std::span<const Gate> gates, vec3 target, vec3 eye) {
    GateTrail trail{.eye = eye};
    while (trail.gates.size() < most_laps) {
        const auto next = first_crossing(gates, target, eye);
        if (!next) break;
        const Gate& gate = gates[next->gate];
        trail.gates.push_back(gate);
        target = gate.map.point(glm::mix(target, eye, next->fraction));
        eye = gate.map.point(eye);
    }
    return trail;
}

void follow_across(GateTrail& trail, std::span<const Gate> gates, vec3 before, const SpaceMap& passage,
                   float seconds) {
    refresh_gates(trail, gates);
    ride_along(trail, gates, seconds);
    trail.eye = passage.point(trail.eye);
    if (gates.empty() || !leads_anywhere(passage, before)) return;

    // The map cannot tell which gate it was: two in one wall have the same.
    const Gate& taken = *std::ranges::min_element(
        gates, {}, [&](const Gate& gate) { return distance_to(gate.entry, before); });
    const std::span<const Gate> laps(trail.gates.data(), trail.gates.size());
    if (!laps.empty() && is_same_gate(taken, laps.front())) {
        set_gates(trail, laps.subspan(1));
    } else if (!laps.empty() || taken.exit.plane().distance(trail.eye) < 0) {
        const auto back =
            std::ranges::find_if(gates, [&](const Gate& gate) { return is_way_back(taken, gate); });
        if (back != gates.end()) set_gates(trail, {&*back, 1}, laps);
    }
}

vec3 next_waypoint(const GateTrail& trail, std::span<const Gate> gates, const EyeMove& move) {
    if (!trail.gates.empty()) {
        const SpaceMap map = trail.map();
        return funnelled(trail.gates.back().exit, map.point(trail.eye), map.point(move.goal),
                         move.margin * map.scale);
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
        const SpaceMap map = trail.map();
        const vec3 from = map.point(trail.eye);
        const vec3 way = next_waypoint(trail, gates, move) - from;
        const vec3 to = from + no_longer_than(way, left * map.scale);
        left -= glm::length(way) / map.scale;
        trail.eye = map.local_point(to);

        const auto crossed = first_crossing(gates, from, to);
        if (!crossed) continue;
        const Gate& gate = gates[crossed->gate];
        const std::span<const Gate> laps(trail.gates.data(), trail.gates.size());
        if (!laps.empty() && is_way_back(laps.back(), gate)) {
            set_gates(trail, laps.first(laps.size() - 1));
        } else {
            set_gates(trail, laps, {&gate, 1});
        }
    }
}

}  // namespace diorama
