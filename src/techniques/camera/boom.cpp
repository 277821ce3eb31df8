#include "techniques/camera/boom.h"

#include <algorithm>
#include <cassert>

#include "techniques/camera/damping.h"

namespace diorama {
namespace {

constexpr float body_margin = 0.28F;  // at the sides of an opening, so that its rim hides no shoulder
constexpr float draw_in_rate = 12;
constexpr float easy_bend = 0.1F;  // radians: up to this it neither shortens nor is kept out of a gate
constexpr float hard_bend = 0.45F;
constexpr float clear_of_head = 0.85F;  // from the pivot
constexpr float stay_seconds = 0.55F;

/// Where the boom points, and what the gates ask of its length.
struct BoomAim {
    vec3 direction{0};
    float wanted = 1;  ///< As a fraction of the full length.
    float free = 1;
    float least = 0;
    const Gate* admitted = nullptr;
};

/// The shortest way from the pivot through the opening that is nearest to `direction`.
vec3 way_through(const Opening& opening, vec3 pivot, vec3 direction, vec2 margin) {
    vec3 from = opening.pose.local_point(pivot);
    from.z = std::max(from.z, 1e-4F);
    const vec3 along = opening.pose.local_direction(direction);
    // The margin grows with the pivot's distance, so that it does not bend the boom all at once.
    const vec2 limit = glm::max(opening.half_size - glm::min(margin, 0.002F + 0.5F * from.z), vec2(0));
    // The rim shortens the way, and a shorter way rises less: a few rounds keep it out of the corners.
    float length = from.z / std::max(-along.z, 0.02F);
    vec3 way(0);
    for (int round = 0; round < 4; ++round) {
        way = vec3(glm::clamp(vec2(from + along * length), -limit, limit), 0) - from;
        length = glm::length(way);
    }
    return opening.pose.direction(way);
}

BoomAim aim_boom(const BoomState& state, const BoomInput& input, std::span<const Gate> gates, float full,
                 float margin) {
    const vec3 pivot = input.shot.pivot;
    const vec3 straight = (input.shot.camera.position - pivot) / full;
    const bool threaded = state.trail.laps() > 0;
    const auto met = first_crossing(gates, pivot, input.shot.camera.position);
    if (!state.started || (!threaded && !met)) return {straight};
    const Gate& gate = threaded ? state.trail.gates.front() : gates[met->gate];
    const Plane plane = gate.entry.plane();
    // A camera that is behind the wall already stays there when the boom swings across a gate.
    if (!threaded && !input.pull && plane.distance(state.trail.eye) < -1e-4F) return {straight};

    const vec3 way = way_through(gate.entry, pivot, straight, {std::max(margin, body_margin), margin});
    const vec3 through = glm::normalize(way);
    const float bend = std::acos(std::clamp(glm::dot(straight, through), -1.0F, 1.0F));
    if (threaded) {
        const float strain = input.falling ? 0 : glm::smoothstep(easy_bend, hard_bend, bend);
        const float beyond = (glm::length(way) + margin + 0.1F) / full;
        if (state.stay_left > 0) return {.direction = through, .least = beyond};
        return {.direction = through,
                .wanted = glm::mix(1.0F, std::min(1.0F, 0.6F * glm::length(way) / full), strain)};
    }
    // The camera enters a gate only if the bend is slight, or it would be pulled out again at once.
    if (bend < easy_bend && state.stay_left <= 0) return {.direction = through, .admitted = &gate};
    return {.direction = straight,
            .free = met->fraction * std::max(0.0F, 1 - margin / std::max(plane.distance(pivot), 1e-4F))};
}

/// Keeps the lens from too far behind the surface of any gate. The boom shortens as far as it may in this
/// step, which is to `shortest`, and swings along the surface for the rest.
void keep_before_gates(const BoomInput& input, std::span<const Gate> gates, BoomAim& aim, float full,
                       float shortest) {
    for (const Gate& gate : gates) {
        const vec3 normal = gate.entry.normal();
        const float before = gate.entry.plane().distance(input.shot.pivot);
        const float approach = -glm::dot(aim.direction, normal);
        if (&gate == aim.admitted || before < 0) continue;
        // The rig that leans with a target coming out of a floor swings down faster than a boom may shorten.
        const bool is_floor = std::abs(normal.y) > 0.5F;
        float allowed = before + depth_allowed_behind(gate.entry, input.shot.pivot, input.velocity);
        if (is_floor) allowed = std::max(allowed, 0.4F * before);
        if (approach * full <= allowed) continue;
        const float length = is_floor || approach <= 0 ? full : std::max(allowed / approach, shortest);
        aim.free = is_floor ? 1 : std::min(aim.free, length / full);
        const vec3 along = aim.direction + normal * approach + gate.entry.pose.up() * 0.02F;
        const float kept = std::clamp(allowed / length, -1.0F, approach);
        aim.direction = glm::normalize(along) * std::sqrt(1 - kept * kept) - normal * kept;
    }
}

/// Shortens at once to `free`, and otherwise heads for `wanted` once the pause is over.
void ease_length(const BoomSettings& settings, BoomState& state, float free, float wanted, float seconds) {
    constexpr float settle_seconds = 0.2F;
    const float blocked = 1 - free;
    state.hold_left = std::max(0.0F, state.hold_left - seconds);
    if (const float push = blocked - state.shortfall; push > 1e-5F) {
        // The pause runs from the hardest push: a graze that nobody saw must not use it up.
        if (push > state.hardest_push) state.hold_left = settings.hold_seconds;
        state.hold_left = std::max(state.hold_left, std::min(settle_seconds, settings.hold_seconds));
        state.hardest_push = std::max(state.hardest_push, push);
    }
    state.shortfall = std::max(state.shortfall, blocked);
    const float goal = std::max(blocked, 1 - wanted);
    if (goal > state.shortfall) {
        state.shortfall = damp(state.shortfall, goal, draw_in_rate, seconds);
    } else if (state.hold_left <= 0 && goal < state.shortfall - 1e-5F && seconds > 0) {
        state.shortfall = damp(state.shortfall, goal, settings.out_damping, seconds);
        state.hardest_push = 0;
    }
}

/// How far the eye may go in this step: as far as the shot has, and a little more to catch up.
float chase_reach(const BoomSettings& settings, const BoomState& state, const FollowShot& shot, vec3 goal,
                  float seconds) {
    constexpr float catch_up_rate = 12;
    constexpr float slowest = 0.3F;  // so that it arrives
    const float shot_moved = glm::distance(state.ideal, shot.camera.position) + 1e-4F;
    const float behind = std::max(0.0F, glm::distance(state.trail.eye, goal) - shot_moved);
    const float eased = shot_moved + damp(0.0F, behind, catch_up_rate, seconds) + slowest * seconds;
    const float fastest = glm::distance(state.pivot, shot.pivot) + settings.gate_speed * seconds;
    return std::min(eased, std::max(shot_moved, fastest));
}

/// Moves the eye toward the boom's end. False if, under pull, something other than a rim is in the way.
bool chase(GateTrail& trail, const BoomInput& input, std::span<const Gate> gates, const BoomQueries& queries,
           const EyeMove& move) {
    const auto clear = [&](vec3 from, vec3 to) {
        constexpr float thin = 0.001F;
        const float length = glm::distance(from, to);
        return !input.pull || length < thin ||
               queries.sweep({from, (to - from) / length}, thin, length) >= length - 1e-4F;
    };
    const bool arrives = trail.laps() == 0 && !move.admitted &&
                         glm::distance(trail.eye, move.goal) <= move.reach &&
                         !first_crossing(gates, trail.eye, move.goal);
    if (arrives) {
        trail.eye = move.goal;
        return true;
    }
    if (!clear(trail.map().point(trail.eye), next_waypoint(trail, gates, move))) return false;
    move_eye(trail, gates, move);
    return trail.laps() > 0 || clear(input.shot.pivot, trail.eye);
}

/// The turn to the left and up that keeps the pivot where the shot has it in the picture.
vec2 bend_for(const BoomInput& input, vec3 eye) {
    const vec3 ideal = input.shot.pivot - input.shot.camera.position;
    const vec3 actual = input.shot.pivot - eye;
    const auto level = [&](vec3 way) { return way - input.up * glm::dot(way, input.up); };
    const auto rise = [&](vec3 way) { return std::atan2(glm::dot(way, input.up), glm::length(level(way))); };
    const float yaw =
        std::atan2(glm::dot(glm::cross(ideal, actual), input.up), glm::dot(level(ideal), actual));
    // Close to the pivot, or right over it, the way to it swings wildly and matters little.
    const auto weight = [](vec3 way) { return glm::smoothstep(0.1F, 0.6F, glm::length(way)); };
    return {yaw * weight(level(actual)), (rise(actual) - rise(ideal)) * weight(actual)};
}

quat turn_view(const BoomSettings& settings, vec2& bend, vec2 goal, const BoomInput& input, float seconds) {
    constexpr float turn_rate = 25;
    const float most = glm::radians(settings.gate_turn_degrees_per_second) * seconds;
    bend += vec2(no_longer_than(vec3(damp(bend, goal, turn_rate, seconds) - bend, 0), most));
    if (glm::length(bend) < 1e-5F) {
        bend = vec2(0);
        return input.shot.camera.rotation;
    }
    return glm::normalize(glm::angleAxis(bend.x, input.up) * input.shot.camera.rotation *
                          glm::angleAxis(bend.y, vec3(1, 0, 0)));
}

}  // namespace

float depth_allowed_behind(const Opening& opening, vec3 pivot, vec3 velocity) {
    const auto gap_after = [&](float seconds) {
        const vec3 point = opening.pose.local_point(pivot + velocity * seconds);
        return glm::length(
            vec3(glm::max(glm::abs(vec2(point)) - opening.half_size, 0.0F), std::max(point.z, 0.0F)));
    };
    return 1.5F * std::max(std::min({gap_after(0), gap_after(0.15F), gap_after(0.3F)}) - 0.7F, 0.0F) - 0.12F;
}

float lens_radius(const Lens& lens) {
    return glm::length(vec3(lens.half_size_at(lens.near_distance), lens.near_distance));
}

BoomResult step_boom(const BoomSettings& settings, BoomState& state, const BoomInput& input,
                     std::span<const Gate> gates, const BoomQueries& queries, float seconds) {
    assert(seconds >= 0 && (!input.pull || (queries.sweep && queries.clearance)));
    const vec3 pivot = input.shot.pivot;
    const float full = std::max(glm::distance(pivot, input.shot.camera.position), 1e-4F);
    GateTrail& trail = state.trail;
    if (state.started) follow_across(trail, gates, state.pivot, input.passage, seconds);
    state.length *= input.passage.scale;
    state.pivot = input.passage.point(state.pivot);
    state.ideal = input.passage.point(state.ideal);
    // The camera follows a target that has crossed, whenever it crossed itself.
    state.stay_left = input.passage == SpaceMap() ? std::max(0.0F, state.stay_left - seconds) : 0;

    BoomResult result{{input.shot.camera, input.lens}};
    result.camera.lens.fov_degrees = input.shot.fov_degrees.value_or(input.lens.fov_degrees);
    const float needed = 1.05F * lens_radius(result.camera.lens);
    result.radius = std::max(settings.radius, needed);
    const float margin = input.pull ? result.radius + 0.03F : needed;

    BoomAim aim = aim_boom(state, input, gates, full, margin);
    float lens_room = needed;
    if (input.pull) {
        // A sphere cast that starts inside a wall misses what lies along it, so the sphere shrinks to fit.
        const float room = queries.clearance(pivot, result.radius * 1.05F) / 1.05F;
        lens_room = result.radius = std::min(std::max(room, 0.002F), result.radius);
        aim.free = std::min(aim.free, queries.sweep({pivot, aim.direction}, result.radius, full) / full);
    }
    const int laps = trail.laps();
    const bool threaded = laps > 0;
    const bool is_smooth = input.max_speed > 0 && state.started;
    const float shortest = std::max(is_smooth ? state.length - input.max_speed * seconds : 0, clear_of_head);
    if (input.max_speed > 0 && !threaded)
        keep_before_gates(input, gates, aim, full, std::min(shortest, full));
    ease_length(is_smooth ? BoomSettings{.out_damping = 8, .hold_seconds = 0.1F} : settings, state, aim.free,
                aim.wanted, seconds);
    float length =
        full * std::max(1 - state.shortfall, std::min(aim.least, input.pull ? aim.free : aim.least));
    if (is_smooth) {
        const float most =
            std::max(input.max_speed * seconds, std::abs(full - glm::distance(state.ideal, state.pivot)));
        length = std::clamp(length, state.length - most, state.length + most);
    }
    vec3 goal = pivot + aim.direction * length;

    // With the pivot behind the gate, no boom can pass through it, so the camera only heads back out.
    if (threaded && trail.gates.front().entry.plane().distance(pivot) < -0.01F)
        goal = trail.gates.front().entry.pose.point({0, 0, margin});
    const bool near_gate = threaded || std::ranges::any_of(gates, [&](const Gate& gate) {
                               // A smooth boom swings clear of a gate's wall from further off.
                               return is_smooth || glm::distance(gate.entry.pose.position, pivot) <
                                                       full + glm::length(gate.entry.half_size);
                           });
    const float reach = chase_reach(settings, state, input.shot, goal, seconds);
    const EyeMove move{goal, reach, margin, aim.admitted};
    const bool chased =
        state.started && (near_gate || state.chasing) && chase(trail, input, gates, queries, move);
    if (!chased) trail = straight_trail(gates, pivot, goal);
    if (trail.laps() != laps && state.started) state.stay_left = stay_seconds;
    state.chasing = glm::distance(trail.eye, goal) > 1e-4F;

    result.map = trail.map();
    result.length = state.length = glm::distance(pivot, trail.eye);
    const vec2 bend = chased ? bend_for(input, trail.eye) : vec2(0);
    result.camera.pose = result.map * Pose{trail.eye, turn_view(settings, state.bend, bend, input, seconds)};
    if (input.pull && state.chasing)
        lens_room = std::max(
            queries.clearance(result.camera.pose.position, needed * result.map.scale) / result.map.scale,
            0.002F);
    result.camera.lens.near_distance *= std::min(1.0F, lens_room / needed) * result.map.scale;

    state.started = true;
    state.pivot = pivot;
    state.ideal = input.shot.camera.position;
    return result;
}

}  // namespace diorama
