#include "modes/follow/rig.h"

#include <algorithm>

namespace diorama {

Filter camera_filter(const World& world) {
    return {.purpose = Filter::Purpose::sight,
            .accept = [&world](const Object& object) { return !is_carried(world, object); }};
}

FollowTarget FollowRig::target_of(const RigSettings& settings, const Lead& lead) {
    const HeroChanges& changes = lead.changes;
    const CharacterState& character = hero_.character();
    const float lag = hero_.step_lag();
    return {.feet = character.feet - world_up * lag,
            .yaw = character.yaw,
            .velocity = character.velocity,
            .climbed = changes.climbed - (lag - std::exchange(step_lag_, lag)),
            .turned = changes.turned,
            .stick = lead.stick,
            .jumping = character.jumping,
            .heading = stage_.world.wall_yaw() + glm::radians(settings.heading_degrees)};
}

BoomQueries FollowRig::boom_queries() {
    const World& world = stage_.world;
    const auto sweep = [&world](const Ray& ray, float radius, float length) {
        const Trace path =
            world.sweep(Capsule::sphere(ray.origin, radius), ray.direction * length, camera_filter(world));
        return path.hit ? path.distance : length;
    };
    const auto clearance = [this, &world](vec3 point, float limit) {
        world.gather(Capsule::sphere(point, limit), 0, camera_filter(world), near_);
        for (const Triangle& triangle : near_.triangles) {
            limit = std::min(limit, glm::distance(point, closest_point(triangle, point)));
        }
        return limit;
    };
    return {sweep, clearance};
}

bool FollowRig::update(const RigSettings& settings, Framing framing, bool pull, const Lead& lead,
                       float seconds) {
    // The boom must start inside the capsule, where no wall or ceiling can be.
    framing.look_height = std::min(framing.look_height, hero_.shape().height - 0.15F);
    const HeroChanges& changes = lead.changes;
    const bool is_cut = changes.cut || !boom_state_.started;
    const FollowTarget target = target_of(settings, lead);
    if (is_cut) {
        state_ = follow_from_behind(framing, target);
        boom_state_ = {};
    } else {
        state_.yaw = std::remainder(state_.yaw + changes.gate_turn, glm::two_pi<float>());
        orbit_follow(settings.follow, state_, changes.look);
        step_follow(settings.follow, framing, state_, target, seconds);
    }

    // The whole rig leans with the hero while that rights itself.
    const FollowShot upright = follow_shot(state_, target, pull);
    const Pose lean = hero_.sway().around(hero_.center());
    const Trace neck = hero_.reach_out(lean.point(upright.pivot), 0.1F);
    Pose camera = neck.map() * lean * upright.camera;
    camera.position += neck.end() - (neck.map() * lean).point(upright.pivot);

    const BoomInput input{.shot = {neck.end(), camera},
                          .lens = {.fov_degrees = state_.framing.fov_degrees,
                                   .near_distance = settings.near_distance,
                                   .aspect = camera_.now.lens.aspect},
                          .pull = pull,
                          .falling = !hero_.character().grounded && !hero_.character().jumping,
                          .up = (neck.map() * lean).up(),
                          .passage = neck.map() * changes.passage * inverse(pivot_map_)};
    pivot_map_ = neck.map();
    boom_ = step_boom(settings.boom, boom_state_, input, stage_.world.gates(), boom_queries(), seconds);

    camera_.now.lens = boom_.camera.lens;
    if (is_cut) {
        track_.cut(camera_, stage_.tick, boom_.camera.pose, boom_.map * pivot_map_);
    } else {
        track_.move(camera_, stage_.tick, boom_.camera.pose, boom_.map * pivot_map_, changes.passage);
    }
    return is_cut;
}

Trace FollowRig::boom_path() const {
    const Ray out{boom_state_.pivot,
                  (boom_state_.trail.eye - boom_state_.pivot) / std::max(boom_.length, 1e-6F)};
    return stage_.world.ray(out, boom_.length, {.accept = [](const Object& /*object*/) { return false; }});
}

bool FollowRig::lens_in_geometry() const {
    const World& world = stage_.world;
    const auto blocked = [&](vec3 from, vec3 to) {
        const float length = glm::distance(from, to);
        return length > 0 && world.ray({from, (to - from) / length}, length, camera_filter(world)).hit;
    };
    const Camera& camera = boom_.camera;
    const auto corners = frustum_corners(camera, camera.lens.near_distance);
    constexpr std::array<std::size_t, 4> next_around{1, 3, 0, 2};
    for (std::size_t i = 0; i < next_around.size(); ++i) {
        if (blocked(camera.pose.position, corners[i])) return true;
        // A corner that has gone through a gate is not in the wall behind that gate.
        const bool beyond_gate = first_crossing(world.gates(), camera.pose.position, corners[i]).has_value();
        if (!beyond_gate && blocked(corners[i], corners[next_around[i]])) return true;
    }
    return blocked(boom_state_.pivot, boom_state_.trail.eye);
}

void FollowRig::hash(Hasher& hasher) const {
    hasher.add(state_.yaw, state_.pitch, state_.height_lag, state_.lead, state_.steered_seconds,
               state_.jump_seconds, state_.orbit_wait_left, boom_state_.bend, boom_state_.shortfall,
               boom_state_.hold_left, boom_state_.hardest_push, boom_state_.trail.laps,
               boom_state_.barred_left);
}

}  // namespace diorama
