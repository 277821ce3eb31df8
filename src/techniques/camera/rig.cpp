#include "techniques/camera/rig.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "techniques/camera/damping.h"
#include "techniques/camera/detail/target_units.h"

namespace diorama {
namespace {

/// The settings, with the rates of a zone's blend while that lasts.
FollowSettings with_blend(FollowSettings settings, RigState& state, const Zone* zone, float seconds) {
    state.blend_left = std::max(0.0F, state.blend_left - seconds);
    if (zone && (zone->blend_seconds || state.blend_left <= 0)) state.blend_seconds = zone->blend_seconds;
    if (zone && zone->blend_seconds) state.blend_left = 2 * *zone->blend_seconds + 0.1F;
    if (state.blend_left <= 0) state.blend_seconds.reset();
    // After the blend's time, 2% of the way is left.
    if (state.blend_seconds) settings.framing_damping = 4 / std::max(*state.blend_seconds, 1e-3F);
    return settings;
}

void blend_to_rail(FollowShot& shot, RigState& state, const RigInput& input, float rate, bool cut,
                   float seconds) {
    const bool has_rail = input.zone && input.zone->rail;
    if (has_rail) {
        const vec3 eye = input.zone->rail->nearest_to(shot.pivot);
        state.rail_eye = state.on_rail > 0 && !cut ? damp(state.rail_eye, eye, rate, seconds) : eye;
    }
    const float goal = has_rail ? 1 : 0;
    state.on_rail =
        cut ? goal : std::clamp(goal, state.on_rail - seconds * rate / 4, state.on_rail + seconds * rate / 4);
    if (state.on_rail <= 0) return;
    const float weight = glm::smoothstep(0.0F, 1.0F, state.on_rail);
    const vec3 eye = glm::mix(shot.camera.position, state.rail_eye, weight);
    const quat toward = looking_along(shot.pivot - eye + shot.camera.forward() * 1e-3F);
    shot.camera = {eye, glm::slerp(shot.camera.rotation, toward, weight)};
    // Steering keeps its directions for as long as the stick is held, or the target would veer at each change
    // of view.
    if (state.on_rail >= 1 && input.stick == vec2(0)) state.follow.yaw = yaw_of(toward * vec3(0, 0, -1));
}

RigStep step_unscaled(const RigSettings& settings, RigState& state, const RigInput& input, float seconds,
                      const RigQueries& queries) {
    const CameraTarget& body = input.target;
    const TargetChanges& changes = input.changes;
    Framing framing = settings.framing;
    FollowSettings follow = with_blend(settings.follow, state, input.zone, seconds);
    if (state.on_rail > 0) follow.rotation_damping = 0;
    const bool pulls = input.walls == WallResponse::pull;
    // The boom must start inside the capsule, where no wall or ceiling can be.
    framing.look_height = std::min(framing.look_height, body.height - 0.15F);
    const float lagged = body.step_lag - std::exchange(state.step_lag, body.step_lag);
    const FollowTarget target{
        .feet = body.feet - world_up * body.step_lag,
        .yaw = body.yaw,
        .velocity = body.velocity,
        .climbed = changes.climbed ? std::optional(*changes.climbed - lagged) : std::nullopt,
        .turned = changes.turned,
        .stick = input.stick,
        .jumping = body.jumping,
        .heading = input.level_yaw + glm::radians(settings.heading_degrees),
        .aspect = input.aspect};
    const bool cut = changes.cut || !state.boom.started;
    if (cut) {
        state.follow = follow_from_behind(framing, target);
        state.boom = {};
        state.avoidance = {};
    } else {
        state.follow.yaw = std::remainder(state.follow.yaw + changes.gate_turn, glm::two_pi<float>());
        state.follow.target_yaw += changes.gate_turn;
        if (auto& feet = state.follow.target_feet) feet = changes.passage.point(*feet);
        if (state.on_rail < 1) orbit_follow(follow, state.follow, changes.look);
        // A zone's blend takes the height along, which otherwise eases as it follows a climb.
        if (state.blend_seconds)
            state.follow.framing.height =
                damp(state.follow.framing.height, framing.height,
                     std::max(follow.framing_damping - follow.height_damping, 0.0F), seconds);
        step_follow(follow, framing, state.follow, target, seconds);
    }

    FollowShot upright = follow_shot(state.follow, target, pulls);
    if (input.walls == WallResponse::avoid || input.walls == WallResponse::relax) {
        const AvoidanceInput around{.shot = upright,
                                    .aspect = input.aspect,
                                    .feet = target.feet,
                                    .height = body.height,
                                    .velocity = body.velocity,
                                    .gate_turn = changes.gate_turn,
                                    .prop_size = input.prop_size,
                                    .relaxed = input.walls == WallResponse::relax || state.on_rail >= 1,
                                    .gates = queries.gates,
                                    .may_enter_gates = state.boom.stay_left <= 0,
                                    .beyond_gate = state.boom.trail.laps() > 0};
        upright = step_avoidance(settings.avoidance, state.avoidance, around, seconds, queries.walls);
    } else {
        state.avoidance = {};
    }
    blend_to_rail(upright, state, input, follow.framing_damping, cut, seconds);

    // The whole rig leans with the target while that rights itself.
    const vec3 head = body.sway.point(upright.pivot);
    const auto [pivot, map] =
        queries.cast_from_center ? queries.cast_from_center(head) : std::pair(head, SpaceMap());
    const SpaceMap leaning = map * SpaceMap(body.sway);
    Pose camera = leaning * upright.camera;
    camera.position += pivot - leaning.point(upright.pivot);

    const BoomInput arm{.shot = {pivot, camera, upright.fov_degrees},
                        .lens = {.near_distance = settings.near_distance * map.scale, .aspect = input.aspect},
                        .pull = pulls,
                        .falling = !body.grounded && !body.jumping,
                        .up = leaning.up(),
                        .passage = map * changes.passage * inverse(std::exchange(state.pivot_map, map)),
                        .max_speed = input.walls == WallResponse::avoid && state.on_rail <= 0
                                         ? settings.avoidance.max_speed
                                         : 0,
                        .velocity = map.velocity(body.center(), body.velocity)};
    const BoomResult boom = step_boom(settings.boom, state.boom, arm, queries.gates, queries.boom, seconds);
    const Camera unshortened{{boom.map.point(state.boom.ideal), boom.camera.pose.rotation}, boom.camera.lens};
    return {boom, unshortened, boom.map * map, cut};
}

}  // namespace

RigStep step_rig(const RigSettings& settings, RigState& state, const RigInput& input, float seconds,
                 const RigQueries& queries) {
    assert(seconds >= 0 && input.aspect > 0 && input.target.scale > 0);
    if (input.target.scale == 1) return step_unscaled(settings, state, input, seconds, queries);
    const TargetUnits units(state, input, queries);
    return units.finish(step_unscaled(settings, state, units.input(), seconds, units.queries()));
}

bool is_lens_in_geometry(const RigState& state, const Camera& camera, std::span<const Gate> gates,
                         const std::function<bool(const Ray& ray, float length)>& raycast) {
    assert(raycast);
    const auto blocked = [&](vec3 from, vec3 to) {
        const float length = glm::distance(from, to);
        return length > 0 && raycast({from, (to - from) / length}, length);
    };
    const auto corners = frustum_corners(camera, camera.lens.near_distance);
    constexpr std::array<std::size_t, 4> next_around{1, 3, 0, 2};
    for (std::size_t i = 0; i < next_around.size(); ++i) {
        if (blocked(camera.pose.position, corners[i])) return true;
        // A corner that has gone through a gate is not in the wall behind that gate.
        const bool beyond_gate = first_crossing(gates, camera.pose.position, corners[i]).has_value();
        if (!beyond_gate && blocked(corners[i], corners[next_around[i]])) return true;
    }
    return blocked(state.boom.pivot, state.boom.trail.eye);
}

}  // namespace diorama
