#include "techniques/camera/follow_camera.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "techniques/camera/damping.h"

namespace diorama {
namespace {

constexpr float steepest_boom = glm::radians(85.0F);

/// The boom's angle above the level, with no orbit.
float framed_elevation(const Framing& framing) {
    return std::atan2(framing.height - framing.look_height, framing.distance);
}

/// Runs a timer while `on`, and gives the part of this step that lies after `wait`.
float seconds_past(float& timer, bool on, float wait, float seconds) {
    timer = on ? timer + seconds : 0;
    return on ? std::clamp(timer - wait, 0.0F, seconds) : seconds;
}

/// With `climbed` and `turned` set.
FollowTarget with_motion(FollowTarget target, FollowState& state) {
    const std::optional<vec3> feet = std::exchange(state.target_feet, target.feet);
    const float yaw = std::exchange(state.target_yaw, target.yaw);
    if (!target.climbed) target.climbed = feet ? target.feet.y - feet->y : 0;
    if (!target.turned) target.turned = feet ? std::remainder(target.yaw - yaw, glm::two_pi<float>()) : 0;
    return target;
}

void swing(const FollowSettings& settings, FollowState& state, const FollowTarget& target, float seconds) {
    const float goal = state.framing.fixed_heading ? target.heading : target.yaw;
    const float behind = std::remainder(goal - state.yaw, glm::two_pi<float>());
    if (state.framing.fixed_heading) {
        state.yaw += damp(0.0F, behind, settings.rotation_damping, seconds);
        return;
    }
    // The stick counts too, or the camera would chase the target through the first half of an about-turn.
    const float asked = target.steered() ? std::atan2(std::abs(target.stick.x), target.stick.y) : 0;
    if (std::max(std::abs(behind), asked) > glm::radians(settings.facing_degrees) || seconds <= 0) return;
    float turn =
        behind - damped_lag(behind - *target.turned, *target.turned, settings.rotation_damping, seconds);
    turn = std::clamp(turn, std::min(behind, 0.0F), std::max(behind, 0.0F));
    if (target.steered()) {
        const float limit = glm::radians(settings.steered_swing_degrees_per_second) *
                            std::max(std::cos(asked), 0.0F) * seconds;
        turn = std::clamp(turn, -limit, limit);
    }
    state.yaw = std::remainder(state.yaw + turn, glm::two_pi<float>());
}

void take_up_slack(const FollowSettings& settings, FollowState& state, const FollowTarget& target,
                   float seconds) {
    const Framing& framing = state.framing;
    const vec2 half_picture = vec2(target.aspect, 1) * std::tan(glm::radians(framing.fov_degrees) / 2) *
                              std::hypot(framing.distance, framing.height - framing.look_height);
    const vec3 moved = vec3(target.velocity.x * seconds, *target.climbed, target.velocity.z * seconds);
    state.slack +=
        vec2(glm::conjugate(yaw_pitch_roll(state.yaw, state.pitch - framed_elevation(framing))) * moved);
    const vec2 dead = settings.dead_zone * half_picture;
    const vec2 soft = glm::max(settings.soft_zone * half_picture, dead);
    state.slack = glm::clamp(
        damp(state.slack, glm::clamp(state.slack, -dead, dead), settings.soft_damping, seconds), -soft, soft);
}

}  // namespace

FollowState follow_from_behind(const Framing& framing, const FollowTarget& target) {
    return {.yaw = framing.fixed_heading ? target.heading : target.yaw,
            .framing = framing,
            .target_feet = target.feet,
            .target_yaw = target.yaw};
}

void orbit_follow(const FollowSettings& settings, FollowState& state, vec2 turn) {
    if (turn == vec2(0)) return;
    if (!state.framing.fixed_heading) state.yaw = std::remainder(state.yaw + turn.x, glm::two_pi<float>());
    const float framed = framed_elevation(state.framing);
    // A framing that is steeper than a limit stays as it is.
    const auto limit = [&](float degrees) {
        return framed + std::clamp(glm::radians(degrees), -steepest_boom, steepest_boom);
    };
    state.pitch = std::clamp(state.pitch + turn.y, std::min(limit(settings.min_pitch_degrees), 0.0F),
                             std::max(limit(settings.max_pitch_degrees), 0.0F));
    state.orbit_wait_left = settings.orbit_wait_seconds;
}

void step_follow(const FollowSettings& settings, const Framing& framing, FollowState& state,
                 const FollowTarget& target, float seconds) {
    assert(seconds >= 0 && settings.max_height_lag >= 0);
    const FollowTarget moved = with_motion(target, state);
    Framing& eased = state.framing;
    for (const auto member : {&Framing::distance, &Framing::look_height, &Framing::shoulder,
                              &Framing::look_ahead_seconds, &Framing::fov_degrees}) {
        eased.*member = damp(eased.*member, framing.*member, settings.framing_damping, seconds);
    }
    eased.height = damp(eased.height, framing.height, settings.height_damping, seconds);
    eased.fixed_heading = framing.fixed_heading;

    vec3 lead = vec3(target.velocity.x, 0, target.velocity.z) * eased.look_ahead_seconds;
    // The target has to stay in the picture.
    lead *= std::min(1.0F, 0.4F * eased.distance / std::max(glm::length(lead), 1e-6F));
    state.lead = damp(state.lead, lead, settings.framing_damping, seconds);

    const float after_jump =
        seconds_past(state.jump_seconds, target.jumping, settings.jump_wait_seconds, seconds);
    const float after_start =
        seconds_past(state.steered_seconds, target.steered(), settings.start_wait_seconds, seconds);
    state.height_lag =
        std::clamp(damped_lag(state.height_lag, *moved.climbed, settings.height_damping, after_jump),
                   -settings.max_height_lag, settings.max_height_lag);

    take_up_slack(settings, state, moved, seconds);
    if (target.steered()) state.orbit_wait_left = std::max(0.0F, state.orbit_wait_left - seconds);
    if (eased.fixed_heading) {
        swing(settings, state, moved, seconds);
    } else if (state.orbit_wait_left <= 0) {
        swing(settings, state, moved, std::min(after_jump, after_start));
    }
}

FollowShot follow_shot(const FollowState& state, const FollowTarget& target, bool rigid) {
    const Framing& framing = state.framing;
    const float rise = framing.height - state.height_lag - framing.look_height;
    const float elevation =
        std::clamp(std::atan2(rise, framing.distance) - state.pitch, -steepest_boom, steepest_boom);
    float length = std::hypot(rigid ? rise + state.height_lag : rise, framing.distance);
    // Looking up, it slides toward the target instead of sinking into the floor.
    const float most_drop = 0.85F * framing.look_height;
    if (length * std::sin(-elevation) > most_drop) length = most_drop / std::sin(-elevation);

    const vec3 pivot = target.feet + world_up * framing.look_height;
    const quat orbit = yaw_pitch_roll(state.yaw, -elevation);
    const vec3 eye = pivot + orbit * vec3(framing.shoulder - state.slack.x, -state.slack.y, length);
    return {pivot,
            {eye, looking_along(orbit * vec3(0, 0, -length) + state.lead, orbit * world_up)},
            framing.fov_degrees};
}

}  // namespace diorama
