#include "techniques/character/gate_travel.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

namespace diorama {
namespace {

/// How far from the middle of an opening an upright capsule's centre can be, clear of the rim.
vec2 room_in(const Opening& opening, const MoverShape& shape) {
    constexpr float clearance = 0.005F;
    const vec2 extent(shape.extent_along(opening.pose.right()), shape.extent_along(opening.pose.up()));
    return glm::max(opening.half_size - extent - clearance, vec2(0));
}

/// The yaw of a tilted body once it is stood up by the shortest way.
float righted_yaw(quat body) {
    const vec3 up = body * world_up;
    const vec3 forward = body * vec3(0, 0, -1);
    if (up.y < -0.99F) return yaw_of(forward);  // upside down: every way is as short, so it rolls over
    return yaw_of(quat(up, world_up) * forward);
}

/// `center_before` is on the entry's side, and the settings are those for the character beyond the gate.
GateTrip go_through(const CharacterSettings& settings, const GateAids& aids, CharacterState& state,
                    vec3 center_before, const Gate& gate, float max_speed) {
    GateTrip trip{gate.map, gate.map.up().y > 0.9999F};
    const float yaw = righted_yaw(gate.map.rotation * yaw_pitch_roll(state.yaw));
    trip.doorway = trip.upright && std::abs(gate.entry.normal().y) < 0.1F;
    trip.turn = yaw - state.yaw;
    state.yaw = yaw;

    const vec3 center = gate.map.point(center_before);
    const vec3 exit_velocity = gate.exit.velocity_at(center);
    state.velocity = gate.map.velocity(center_before, state.velocity);
    state.ground_velocity = gate.map.velocity(center_before, state.ground_velocity);
    state.drive =
        state.grounded ? gate.map.vector(state.drive) : gate.map.velocity(center_before, state.drive);
    if (trip.upright && state.grounded && gate.moves()) {
        // The ground beyond is taken to move with the exit, so a portal that sweeps over it throws it out.
        state.drive += std::exchange(state.ground_velocity, exit_velocity) - exit_velocity;
    }
    if (trip.upright) {
        if (state.grounded) state.drive.y = 0;
    } else {
        const vec2 across(gate.exit.pose.local_point(center));
        const vec2 room = room_in(gate.exit, settings.shape);
        trip.shift = gate.exit.pose.direction(vec3(glm::clamp(across, -room, room) - across, 0));

        const vec3 out = gate.exit.normal();
        const float lacking = aids.exit_speed * out.y - glm::dot(state.velocity - exit_velocity, out);
        if (aids.exit_speed > 0 && out.y > 0 && lacking > 0) state.velocity += out * lacking;
        state.drive = state.velocity;
        state.ground_velocity = vec3(0);
        state.grounded = state.jumping = false;
        state.grace_left = 0;
        state.gait = Gait::jump;
    }
    state.feet = center + trip.shift - settings.shape.center(vec3(0));

    state.velocity = no_longer_than(state.velocity, max_speed);
    state.drive = no_longer_than(state.drive, max_speed);
    return trip;
}

}  // namespace

std::vector<GateTrip> cross_gates(CharacterSettings settings, GateAids aids, CharacterState& state,
                                  vec3 center_before, std::span<const Gate> gates, float max_speed,
                                  GatePass pass, std::span<const Gate> before) {
    assert(max_speed >= 0);
    std::vector<GateTrip> trips;
    while (trips.size() < max_gates_per_move) {
        const vec3 center = settings.shape.center(state.feet);
        const auto next = first_crossing(gates, center_before, center, pass, std::exchange(before, {}));
        if (!next) break;
        const Gate& gate = gates[next->gate];
        settings = scaled(settings, gate.map.scale);
        aids = scaled(aids, gate.map.scale);
        pass.scale *= gate.map.scale;
        trips.push_back(go_through(settings, aids, state, center, gate, max_speed));
        center_before = gate.map.point(glm::mix(center_before, center, next->fraction)) + trips.back().shift;
    }
    return trips;
}

void funnel_into_gates(const CharacterSettings& settings, const GateAids& aids, CharacterState& state,
                       std::span<const Gate> gates, float seconds) {
    assert(seconds >= 0);
    if (state.grounded || state.drive.y >= 0) return;
    const vec3 center = settings.shape.center(state.feet);
    for (const Gate& gate : gates) {
        const Opening& hole = gate.entry;
        const float drop = state.feet.y + settings.shape.radius - hole.pose.position.y;
        if (hole.normal().y < 0.95F || drop <= 0) continue;
        const float fall = -state.drive.y;
        const float time = 2 * drop / (fall + std::sqrt(fall * fall + 2 * settings.gravity * drop));

        const vec3 below(center.x, hole.pose.position.y, center.z);
        const vec2 now(hole.pose.local_point(below));
        const vec2 then(hole.pose.local_point(below + level_part(state.drive) * time));
        const auto over = [&](vec2 at) { return glm::all(glm::lessThan(glm::abs(at), hole.half_size)); };
        if (!over(now) && !over(then)) continue;

        const vec2 room = 0.7F * room_in(hole, settings.shape);
        const vec3 miss = level_part(hole.pose.direction(vec3(glm::clamp(then, -room, room) - then, 0)));
        const float needed = glm::length(miss) / std::max(time, seconds);
        if (needed > 1e-6F) state.drive += glm::normalize(miss) * std::min(needed, aids.funnel * seconds);
        return;
    }
}

vec3 way_out_of(const Opening& closed, const MoverShape& shape, vec3 feet) {
    const vec3 center = closed.pose.local_point(shape.center(feet));
    const vec2 reach = closed.half_size +
                       vec2(shape.extent_along(closed.pose.right()), shape.extent_along(closed.pose.up()));
    const float depth = shape.extent_along(closed.normal()) - center.z - closed.lift;
    const bool beside = std::abs(center.x) > reach.x || std::abs(center.y) > reach.y;
    if (beside || depth <= 0 || center.z < -closed.lift - 0.001F) return vec3(0);
    return closed.normal() * depth;
}

void Sway::absorb(const GateTrip& trip) {
    offset = trip.map.vector(offset) - trip.shift;
    lean = glm::normalize(trip.map.rotation * lean * yaw_pitch_roll(-trip.turn));
}

quat relaxed(quat rotation, float rate, float seconds) {
    assert(seconds >= 0);
    constexpr float fastest = 7;      // radians a second: a half turn starts no faster than a quarter
    constexpr float slowest = 0.03F;  // so that it ends
    if (rotation.w < 0) rotation = -rotation;
    const vec3 axis(rotation.x, rotation.y, rotation.z);
    const float angle = 2 * std::atan2(glm::length(axis), rotation.w);
    const float turn =
        std::clamp(angle * (1 - std::exp(-rate * seconds)), slowest * seconds, fastest * seconds);
    return turn >= angle ? no_rotation : glm::angleAxis(angle - turn, glm::normalize(axis));
}

}  // namespace diorama
