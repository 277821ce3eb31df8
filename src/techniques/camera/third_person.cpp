#include "techniques/camera/third_person.h"

#include <algorithm>
#include <utility>

namespace diorama {
namespace {

WallResponse response_of(const CameraSettings& settings) {
    if (settings.pulls()) return WallResponse::pull;
    if (settings.occlusion.strategy != OcclusionStrategy::automatic) return WallResponse::ignore;
    return settings.cuts_away() ? WallResponse::relax : WallResponse::avoid;
}

/// Answers the queries of the rig and of the lines of sight, for one step.
struct CameraQueries {
    const Casts& casts;
    const CameraTarget& target;
    ObjectKey measured = 0;  ///< Most lines of sight meet what the last one met.
    float measured_width = 0;

    RigQueries rig() const {
        const auto sweep = [this](const Ray& ray, float radius, float length) {
            const auto hit = casts.capsule_cast(Capsule::sphere(ray.origin, radius), ray.direction, length,
                                                {CastLayer::sight});
            return hit ? hit->distance : length;
        };
        const auto clearance = [this](vec3 point, float limit) {
            thread_local std::vector<Penetration> found;
            found.clear();
            casts.overlap(Capsule::sphere(point, limit), {CastLayer::sight}, found);
            float deepest = 0;
            for (const Penetration& each : found) deepest = std::max(deepest, each.depth);
            return std::max(limit - deepest, 0.0F);
        };
        return {casts.gates(), {sweep, clearance}, wall_cast(casts), [this](vec3 point) {
                    return cast_from_center(casts, target, point);
                }};
    }

    SightLine sight_line(const Ray& ray, float length, std::span<const Occluder> ignored) {
        thread_local std::vector<ObjectKey> keys;
        keys.clear();
        for (const Occluder& each : ignored) keys.push_back(each.key);
        const auto hit = casts.raycast(ray, length, {CastLayer::sight, keys});
        if (!hit) return {ray.origin, ray.at(length)};
        if (std::exchange(measured, hit->key) != hit->key) {
            const ObjectInfo info = casts.info(hit->key);
            measured_width = info.may_be_wall && !info.loose ? info.width : 0;
        }
        return {ray.origin, ray.at(hit->distance), hit->key, measured_width};
    }

    SightQueries sight() {
        const auto floor = [this] {
            constexpr float deepest = 3;
            const Capsule sole = Capsule::sphere(target.center(), 0.8F * target.radius);
            const auto hit = casts.capsule_cast(sole, -world_up, deepest, {.through_gates = false});
            return hit ? hit->key : 0;
        };
        return {casts.gates(), [this](auto... args) { return sight_line(args...); }, floor};
    }
};

}  // namespace

bool CameraSettings::cuts_away() const {
    const Framing& framing = rig.framing;
    return occlusion.strategy == OcclusionStrategy::cutaway ||
           (occlusion.strategy == OcclusionStrategy::automatic &&
            std::hypot(framing.distance, framing.height - framing.look_height) > cutaway_distance);
}

float CameraState::opacity(ObjectKey key, const std::optional<Obb>& box) const {
    const Fade* fade = sight.occlusion.fade_of(key);
    if (!fade || sight.is_floor(key)) return 1;
    const float faded = faded_opacity(occlusion, sight.occlusion, key);
    if (faded >= 1 || !box || !occlusion.is_combined()) return faded;
    // What the lens is in, or all but in, would veil the whole picture.
    const vec3 gap = glm::max(glm::abs(box->pose.local_point(sight.latest.eye)) - box->half_size, 0.0F);
    return faded * (1 - fade->progress * (1 - glm::smoothstep(0.0F, 0.5F, glm::length(gap))));
}

void step_camera(const CameraSettings& settings, CameraState& state, const CameraSubject& subject,
                 const CameraInput& input, float seconds, const Casts& casts) {
    const CameraTarget& target = state.target = subject.target;
    const CameraZone* zone = zone_around(input.zones, target, &CameraZone::zone);
    const CameraSettings& in_force = zone ? zone->settings : settings;
    CameraQueries queries{casts, target};

    const RigInput rig{.target = target,
                       .changes = subject.changes,
                       .stick = subject.stick,
                       .zone = zone ? &zone->zone : nullptr,
                       .walls = response_of(in_force),
                       .prop_size = in_force.occlusion.prop_size,
                       .aspect = input.aspect,
                       .level_yaw = input.level_yaw};
    const SpaceMap old_pivot_map = state.rig.pivot_map;
    const RigStep& shot = state.shot = step_rig(in_force.rig, state.rig, rig, seconds, queries.rig());

    const float seen_scale = target.scale * shot.map.scale;
    state.occlusion = scaled(in_force.occlusion, seen_scale);
    const SightInput view{state.camera().pose.position, shot.map * target.body(),
                          shot.map.point(target.center()), shot.cut, seen_scale};
    state.hidden = step_sight(state.occlusion, state.sight, view, seconds, queries.sight());

    if (shot.cut || !state.occlusion.is_combined()) state.fourth_walls = {};
    if (!state.occlusion.is_combined()) return;
    const BoomState& boom = state.rig.boom;
    // A rim may hide the character from a lens that is beyond the portal, but there is nothing behind a rim.
    const bool behind_rim =
        boom.trail.laps() > 0 && !first_crossing(casts.gates(), boom.pivot, boom.trail.eye);
    const FourthWallInput between{boom.pivot, boom.trail.eye, behind_rim ? 0 : state.hidden, input.level_yaw,
                                  state.rig.pivot_map * subject.changes.passage * inverse(old_pivot_map)};
    step_fourth_walls(state.occlusion, state.fourth_walls, between, seconds, wall_cast(casts));
}

CameraCuts camera_cuts(const CameraState& state, std::span<const Gate> gates,
                       const std::optional<DrawnMoment>& drawn) {
    const OcclusionSettings& style = state.occlusion;
    const float radius = state.sight.hole_radius(style);
    if (radius <= 0) return {};
    const vec3 stepped_eye = state.camera().pose.position;
    const DrawnMoment now = drawn.value_or(DrawnMoment{.eye = stepped_eye, .gates = gates});
    const SpaceMap map = pass_through(now.gates, stepped_eye, now.eye, {}, gates).map * state.shot.map;
    const Capsule body = map * state.target.body().moved(now.lag);
    Hole hole{.center = body.center(),
              .radius = radius,
              .softness = style.hole_softness,
              .floor_y = body.bounds().min.y + style.hole_floor,
              .half_width = style.is_combined() ? style.prop_hole_width * radius / style.prop_hole_radius : 0,
              .body = body};
    if (glm::distance(map.point(state.target.center()), state.target.center()) > 0.01F)
        hole.gate = gate_between(now.gates, now.eye, body.center());
    CameraCuts cuts{hole, state.fourth_walls.walls};
    for (FadingWall& each : cuts.fourth_walls) each.wall = map * inverse(state.rig.pivot_map) * each.wall;
    return cuts;
}

}  // namespace diorama
