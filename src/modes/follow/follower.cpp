#include "modes/follow/follower.h"

#include <algorithm>
#include <cassert>

#include "core/frame_cuts.h"

namespace diorama {
namespace {

/// What the camera keeps out of and looks past: all that blocks it, but for what the hero carries.
Filter camera_filter(const World& world) {
    return {.purpose = Filter::Purpose::sight,
            .accept = [&world](const Object& object) { return !is_carried(world, object); }};
}

/// A part of the room or a fixed box may be a wall. All else is furniture.
bool may_be_wall(const Object& object) {
    return (is_architecture(object) || object.kind == Kind::box) && !object.body;
}

WallResponse response_of(const FollowModeSettings& settings) {
    if (settings.pulls()) return WallResponse::pull;
    if (settings.occlusion.strategy != OcclusionStrategy::automatic) return WallResponse::ignore;
    return settings.cuts_away() ? WallResponse::relax : WallResponse::avoid;
}

}  // namespace

Follower::Follower(const Stage& stage, const Hero& hero, GameCamera& camera, FollowerState& state)
    : stage_(stage), hero_(hero), camera_(camera), state_(state) {
    declare_follow_parameters(table_in_force_, in_force_);
}

void Follower::take_settings(const Zone* zone) {
    const std::string_view words = zone ? std::string_view(zone->preset) : "";
    if (words != zone_words_) {
        zone_words_ = words;
        const auto parsed = parse_overrides(words);
        overrides_ = parsed ? *parsed : FollowOverrides();
    }
    in_force_ = settings;
    for (const auto& [index, value] : overrides_) table_in_force_.all()[index].set(value);
}

std::vector<std::string_view> Follower::overridden() const {
    std::vector<std::string_view> keys;
    keys.reserve(overrides_.size());
    for (const auto& [index, value] : overrides_) keys.push_back(table_in_force_.all()[index].key());
    return keys;
}

WallCast Follower::wall_cast() const {
    return [&world = stage_.world](const Ray& ray, float length) -> std::optional<FeelerHit> {
        const Trace path = world.ray(ray, length, {.purpose = Filter::Purpose::sight, .accept = may_be_wall});
        if (!path.hit) return std::nullopt;
        return FeelerHit{path.distance, path.map().local_direction(path.hit->normal)};
    };
}

RigQueries Follower::rig_queries() {
    const World& world = stage_.world;
    const auto sweep = [&world](const Ray& ray, float radius, float length) {
        const Trace path =
            world.sweep(Capsule::sphere(ray.origin, radius), ray.direction * length, camera_filter(world));
        return path.hit ? path.distance : length;
    };
    const auto clearance = [this, &world](vec3 point, float limit) {
        world.gather(Capsule::sphere(point, limit), 0, camera_filter(world), scratch_);
        for (const Triangle& triangle : scratch_.triangles)
            limit = std::min(limit, glm::distance(point, closest_point(triangle, point)));
        return limit;
    };
    return {world.gates(), {sweep, clearance}, wall_cast(), [this](vec3 point) {
                return hero_.cast_from_center(point);
            }};
}

SightQueries Follower::sight_queries() const {
    const World& world = stage_.world;
    const auto raycast = [&world](const Ray& ray, float length, std::span<const Occluder> ignored) {
        const auto blocks = [&](const Object& object) {
            return !is_carried(world, object) &&
                   std::ranges::count(ignored, key_of(object.id), &Occluder::key) == 0;
        };
        const Trace path = world.ray(ray, length, {.purpose = Filter::Purpose::sight, .accept = blocks});
        if (!path.hit) return SightLine{path.segments.back().from, path.end()};
        const Object& blocker = world[path.hit->object];
        const vec3 size = may_be_wall(blocker) ? blocker.box().value_or(Obb{}).half_size * 2.0F : vec3(0);
        return SightLine{path.segments.back().from, path.end(), key_of(path.hit->object),
                         std::max(size.x, size.z)};
    };
    const auto floor = [this, &world] {
        constexpr float deepest = 3;
        const Capsule sole = Capsule::sphere(hero_.center(), 0.8F * hero_.shape().radius);
        const auto hit = world.sweep(sole, -world_up * deepest, {.through_gates = false}).hit;
        return key_of(hit ? hit->object : ObjectId{});
    };
    return {world.gates(), raycast, floor};
}

void Follower::update(std::span<const Zone> zones, const TargetChanges& changes, vec2 stick, float seconds) {
    assert(hero_.present());
    const World& world = stage_.world;
    const CameraTarget target = hero_.target();
    const Zone* zone = zone_around(zones, target);
    take_settings(zone);
    const OcclusionSettings& occlusion = in_force_.occlusion;
    const RigInput input{target,
                         changes,
                         stick,
                         zone,
                         response_of(in_force_),
                         occlusion.prop_size,
                         camera_.now.lens.aspect,
                         world.wall_yaw()};
    const SpaceMap old_pivot_map = state_.rig.pivot_map;
    const RigStep& shot = state_.shot = step_rig(in_force_.rig, state_.rig, input, seconds, rig_queries());
    const float seen_scale = target.scale * shot.map.scale;
    in_force_.occlusion = scaled(occlusion, seen_scale);
    camera_.now.lens = shot.boom.camera.lens;
    camera_.follow(shot.boom.camera.pose, shot.map, changes.passage, shot.cut, stage_.tick);

    std::erase_if(state_.sight.occluders, [&](const Occluder& old) { return !world.find(id_of(old.key)); });
    const SightInput view{camera_.now.pose.position, shot.map * hero_.body(), shot.map.point(hero_.center()),
                          shot.cut, seen_scale};
    state_.hidden = step_sight(occlusion, state_.sight, view, seconds, sight_queries());

    if (shot.cut || !occlusion.is_combined()) state_.fourth_walls = {};
    if (!occlusion.is_combined()) return update_cutaway(true, seconds);
    const BoomState& boom = state_.rig.boom;
    // A rim may hide the character from a lens that is beyond the portal, but there is nothing behind a rim.
    const bool behind_rim =
        boom.trail.laps() > 0 && !first_crossing(world.gates(), boom.pivot, boom.trail.eye);
    const FourthWallInput between{boom.pivot, boom.trail.eye, behind_rim ? 0 : state_.hidden,
                                  world.wall_yaw(),
                                  state_.rig.pivot_map * changes.passage * inverse(old_pivot_map)};
    step_fourth_walls(occlusion, state_.fourth_walls, between, seconds, wall_cast());
    update_cutaway(shot.cut, seconds);
}

void Follower::update_cutaway(bool cut, float seconds) {
    // It lasts until a camera that is coming in has got indoors.
    const bool is_wanted = in_force_.cuts_away() || (!cut && state_.cutaway.progress > 0 &&
                                                     state_.shot.boom.length > 3 && state_.hidden > 0);
    const std::shared_ptr<const RoomSurvey> survey = is_wanted ? stage_.world.survey() : nullptr;
    if (cut || !survey) state_.cutaway = {};
    if (!survey) return;
    const vec3 feet = hero_.character().feet;
    const vec3 eye = camera_.now.pose.position;
    const std::vector<Storey>& storeys = survey->storeys;
    const auto found = std::find_if(storeys.rbegin(), storeys.rend(),
                                    [&](const Storey& storey) { return storey.floor_y <= feet.y + 1; });
    const bool stands_indoors =
        found != storeys.rend() && feet.y < found->ceiling_y - 0.5F && is_indoors(found->plan, feet);
    // Once it is on it stays, or it would flicker as the lens passes over a wall.
    const bool is_needed = stands_indoors && (eye.y > found->ceiling_y || !is_indoors(found->plan, eye) ||
                                              state_.cutaway.progress > 0);
    constexpr float linger_seconds = 0.5F;
    step_yielding(state_.cutaway, is_needed, linger_seconds, 0, 0, seconds);
    if (!is_needed) return;
    state_.storey = static_cast<std::size_t>(storeys.rend() - found) - 1;
    state_.cutaway.progress = 1;  // After a step of no time too.
}

float Follower::in_sight() const {
    return fraction_in_sight(in_force_.occlusion, state_.sight, camera_.now, state_.shot.unshortened);
}

bool Follower::lens_in_geometry() const {
    const World& world = stage_.world;
    return is_lens_in_geometry(state_.rig, state_.shot.boom.camera, world.gates(),
                               [&](const Ray& ray, float length) {
                                   return world.ray(ray, length, camera_filter(world)).hit.has_value();
                               });
}

}  // namespace diorama
