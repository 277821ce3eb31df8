#include "techniques/camera/boom.h"

#include <algorithm>

#include "techniques/camera/damping.h"

namespace diorama {
namespace {

constexpr float unbend_rate = 4;
constexpr float body_margin = 0.28F;  // at the sides of an opening, so that its rim hides no shoulder
constexpr float draw_in_rate = 4.5F;

/// Carries the state along with the pivot, and notes the gate that now lies between it and the camera.
void follow_pivot(BoomState& state, const BoomInput& input, std::span<const Gate> gates) {
    state.eye = input.passage.point(state.eye);
    if (const auto behind = first_crossing(gates, input.shot.pivot, input.passage.point(state.pivot))) {
        state.threaded = gates[behind->gate].entry;
    }
    const auto is_threaded = [&](const Gate& gate) { return gate.entry == state.threaded; };
    if (!std::any_of(gates.begin(), gates.end(), is_threaded) ||
        state.threaded->plane().distance(state.eye) >= 0 ||
        state.threaded->plane().distance(input.shot.pivot) < -0.001F) {
        state.threaded.reset();
    }
}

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

/// Takes out the roll that a bend gives, except where it looks along `up` and so has no horizon.
quat levelled(quat rotation, vec3 up) {
    const vec3 forward = rotation * vec3(0, 0, -1);
    const float weight = 1 - glm::smoothstep(0.5F, 0.9F, std::abs(glm::dot(forward, up)));
    const float roll = std::asin(std::clamp(glm::dot(rotation * vec3(1, 0, 0), up), -1.0F, 1.0F));
    return glm::normalize(glm::angleAxis(roll * weight, forward) * rotation);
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

}  // namespace

float lens_radius(const Lens& lens) {
    return glm::length(vec3(lens.half_size_at(lens.near_distance), lens.near_distance));
}

BoomResult step_boom(const BoomSettings& settings, BoomState& state, const BoomInput& input,
                     std::span<const Gate> gates, const BoomQueries& queries, float seconds) {
    const vec3 pivot = input.shot.pivot;
    const Pose& ideal = input.shot.camera;
    const float full = std::max(glm::distance(pivot, ideal.position), 1e-4F);
    if (state.started) follow_pivot(state, input, gates);

    BoomResult result{{ideal, input.lens}};
    const float needed = 1.05F * lens_radius(input.lens);
    result.radius = std::max(settings.radius, needed);

    // The bend is kept in the ideal camera's own axes, which no gate changes.
    state.bend = glm::slerp(no_rotation, state.bend, std::exp(-unbend_rate * seconds));
    const vec3 straight = ideal.local_direction(ideal.position - pivot) / full;
    vec3 direction = ideal.direction(state.bend * straight);
    float wanted = 1;
    if (state.threaded) {
        const float margin = input.pull ? result.radius + 0.03F : needed;
        const vec3 way =
            way_through(*state.threaded, pivot, direction, {std::max(margin, body_margin), margin});
        const vec3 through = glm::normalize(way);
        const vec3 axis = glm::cross(direction, through);
        const float angle = std::atan2(glm::length(axis), glm::dot(direction, through));
        if (glm::length(axis) > 1e-5F) {
            const vec3 local_axis = ideal.local_direction(glm::normalize(axis));
            state.bend = glm::normalize(glm::angleAxis(angle, local_axis) * state.bend);
            direction = through;
        }
        // Seen from the side an opening is a slit, so that hurries the camera through as a bend does.
        const float aside = std::abs(state.threaded->pose.local_direction(direction).x);
        const float strain =
            std::max(glm::smoothstep(0.1F, 0.6F, glm::angle(state.bend)), glm::smoothstep(0.5F, 0.8F, aside));
        if (!input.falling) wanted = glm::mix(1.0F, std::min(1.0F, 0.6F * glm::length(way) / full), strain);
    }

    float free = 1;
    if (input.pull) {
        // A sphere that began in a wall would say nothing of what lies along that wall.
        const float room = queries.clearance(pivot, result.radius * 1.05F) / 1.05F;
        result.radius = std::clamp(room, 0.002F, result.radius);
        result.camera.lens.near_distance *= std::min(1.0F, result.radius / needed);
        free = queries.sweep({pivot, direction}, result.radius, full) / full;
    }
    ease_length(settings, state, free, wanted, seconds);
    result.length = full * (1 - state.shortfall);

    // A camera that is behind the wall already stays there when the boom swings across a gate.
    const vec3 eye = pivot + direction * result.length;
    const auto entered = first_crossing(gates, pivot, eye);
    const bool goes_through = entered && (!state.started || state.threaded || input.pull ||
                                          gates[entered->gate].entry.plane().distance(state.eye) >= 0);
    state.threaded = goes_through ? std::optional(gates[entered->gate].entry) : std::nullopt;
    if (goes_through) result.map = pass_through(gates, pivot, eye).map;
    const bool bent = glm::angle(state.bend) > 0;
    result.camera.pose =
        result.map * Pose{eye, bent ? levelled(ideal.rotation * state.bend, input.up) : ideal.rotation};

    state.started = true;
    state.pivot = pivot;
    state.eye = eye;
    return result;
}

}  // namespace diorama
