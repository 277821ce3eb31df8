#include "techniques/camera/rig.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace diorama {

const Zone* zone_around(std::span<const Zone> zones, const CameraTarget& target) {
    const auto volume = [](const Zone& zone) { return zone.size.x * zone.size.y * zone.size.z; };
    const Zone* smallest = nullptr;
    for (const Zone& zone : zones) {
        assert(zone.preset < std::size(framing_presets));
        const bool holds = zone.box().overlaps(Aabb{target.feet, target.center}.grown(0.001F));
        if (holds && (!smallest || volume(zone) <= volume(*smallest))) smallest = &zone;
    }
    return smallest;
}

RigStep step_rig(const RigSettings& settings, RigState& state, const RigInput& input, float seconds,
                 const RigQueries& queries) {
    assert(seconds >= 0 && input.aspect > 0);
    const CameraTarget& body = input.target;
    const TargetChanges& changes = input.changes;
    const Zone* zone = zone_around(input.zones, body);
    Framing framing = zone ? framing_presets[zone->preset].framing : settings.framing;
    // The boom must start inside the capsule, where no wall or ceiling can be.
    framing.look_height = std::min(framing.look_height, body.height - 0.15F);
    const FollowTarget target{
        .feet = body.feet - world_up * body.step_lag,
        .yaw = body.yaw,
        .velocity = body.velocity,
        .climbed = changes.climbed - (body.step_lag - std::exchange(state.step_lag, body.step_lag)),
        .turned = changes.turned,
        .stick = input.stick,
        .jumping = body.jumping,
        .heading = input.level_yaw + glm::radians(settings.heading_degrees)};
    const bool cut = changes.cut || !state.boom.started;
    if (cut) {
        state.follow = follow_from_behind(framing, target);
        state.boom = {};
    } else {
        state.follow.yaw = std::remainder(state.follow.yaw + changes.gate_turn, glm::two_pi<float>());
        orbit_follow(settings.follow, state.follow, changes.look);
        step_follow(settings.follow, framing, state.follow, target, seconds);
    }

    // The whole rig leans with the target while that rights itself.
    const FollowShot upright = follow_shot(state.follow, target, input.pull);
    const vec3 head = body.sway.point(upright.pivot);
    const auto [pivot, map] =
        queries.cast_from_center ? queries.cast_from_center(head) : std::pair(head, Pose{});
    Pose camera = map * body.sway * upright.camera;
    camera.position += pivot - (map * body.sway).point(upright.pivot);

    const BoomInput arm{.shot = {pivot, camera},
                        .lens = {.fov_degrees = state.follow.framing.fov_degrees,
                                 .near_distance = settings.near_distance,
                                 .aspect = input.aspect},
                        .pull = input.pull,
                        .falling = !body.grounded && !body.jumping,
                        .up = (map * body.sway).up(),
                        .passage = map * changes.passage * inverse(std::exchange(state.pivot_map, map))};
    const BoomResult boom = step_boom(settings.boom, state.boom, arm, queries.gates, queries.boom, seconds);
    const Camera unshortened{{boom.map.point(state.boom.ideal), boom.camera.pose.rotation}, boom.camera.lens};
    return {boom, unshortened, boom.map * map, cut};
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
