#include "modes/follow/follower.h"

#include <algorithm>
#include <cassert>

namespace diorama {
namespace {

/// What the camera keeps out of and looks past: all that blocks it, but for what the hero carries.
Filter camera_filter(const World& world) {
    return {.purpose = Filter::Purpose::sight,
            .accept = [&world](const Object& object) { return !is_carried(world, object); }};
}

/// Draws an item in parts, of which only the one in front of both planes is faded. The item itself is left
/// to cast the shadow.
void fade_between(DrawItem& item, const Plane& level, const Plane& near_side, float opacity,
                  std::vector<DrawItem>& parts) {
    DrawItem part = item;
    part.fixed = part.casts_shadow = false;
    part.slices[0] = level.flipped();
    parts.push_back(part);
    part.slices = {level, near_side.flipped()};
    parts.push_back(part);
    part.slices[1] = near_side;
    part.opacity *= opacity;
    parts.push_back(part);
    item.opacity = 0;
}

}  // namespace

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
    return {world.gates(), {sweep, clearance}, [this](vec3 point) { return hero_.cast_from_center(point); }};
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
        const vec3 size = world[path.hit->object].box().value_or(Obb{}).half_size * 2.0F;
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
    const RigInput input{hero_.target(),          changes,         stick, zones, settings.pulls(),
                         camera_.now.lens.aspect, world.wall_yaw()};
    const RigStep& shot = state_.shot = step_rig(settings.rig, state_.rig, input, seconds, rig_queries());
    camera_.now.lens = shot.boom.camera.lens;
    camera_.follow(shot.boom.camera.pose, shot.map, changes.passage, shot.cut, stage_.tick);

    std::erase_if(state_.sight.occluders, [&](const Occluder& old) { return !world.find(id_of(old.key)); });
    const SightInput view{camera_.now.pose.position, shot.map * hero_.body(), shot.map.point(hero_.center()),
                          shot.cut};
    state_.hidden = step_sight(settings.occlusion, state_.sight, view, seconds, sight_queries());
}

float Follower::in_sight() const {
    return fraction_in_sight(settings.occlusion, state_.sight, camera_.now, state_.shot.unshortened);
}

bool Follower::lens_in_geometry() const {
    const World& world = stage_.world;
    return is_lens_in_geometry(state_.rig, state_.shot.boom.camera, world.gates(),
                               [&](const Ray& ray, float length) {
                                   return world.ray(ray, length, camera_filter(world)).hit.has_value();
                               });
}

float Follower::opacity(const Object& object) const {
    const SightState& sight = state_.sight;
    if (object.kind == Kind::character) return sight.character_opacity();
    const OccluderKey key = key_of(object.id);
    float least = sight.is_floor(key) ? 1 : faded_opacity(settings.occlusion, sight.occlusion, key);
    if (object.kind != Kind::group || sight.occlusion.fades.empty()) return least;
    for (const ObjectId child : object.children) least = std::min(least, opacity(stage_.world[child]));
    return least;
}

void Follower::apply(Frame& frame, const DrawContext& context) const {
    const World& world = stage_.world;
    const OcclusionSettings& style = settings.occlusion;
    const SightState& sight = state_.sight;
    if (const float radius = sight.hole_radius(style); radius > 0 && !context.observer) {
        const Object& hero = world[hero_.id()];
        const vec3 lag = hero.pose_at(context.blend).position - hero.pose.position;
        const vec3 eye = frame.views.front().camera.pose.position;
        const Pose map = pass_through(world.gates(), camera_.now.pose.position, eye).map * state_.shot.map;
        const Capsule body = map * hero_.body().moved(lag);
        frame.hole = Hole{body.center(), radius, style.hole_softness, body.bounds().min.y + style.hole_floor};
        if (glm::distance(map.point(hero_.center()), hero_.center()) > 0.01F)
            frame.hole->gate = gate_between(world.gates(), eye, body.center());
    }
    std::vector<DrawItem> parts;
    for (DrawItem& item : frame.items) {
        const Object* object = world.find(item.object);
        if (!object || (object->kind == Kind::character && context.observer)) continue;
        item.opacity *= opacity(*object);
        if (object->kind == Kind::character) {
            const bool last_resort =
                style.strategy == OcclusionStrategy::automatic && !sight.occluders.empty();
            if (last_resort && style.silhouette) item.silhouette = vec4(1, 0.8F, 0.3F, 0.6F);
            continue;
        }
        item.cut_by_hole = frame.hole && object->flags.blocks_camera && !is_carried(world, *object);
        if (!sight.is_floor(key_of(item.object)) || item.slices[0]) continue;
        const vec3 back = glm::normalize(-camera_.now.pose.forward() * vec3(1, 0.01F, 1));
        fade_between(item, {world_up, -hero_.character().feet.y - style.hole_floor},
                     Plane::through(sight.latest.center, back),
                     faded_opacity(style, sight.occlusion, key_of(item.object)), parts);
    }
    frame.items.insert(frame.items.end(), parts.begin(), parts.end());
}

void Follower::draw_casts(Frame& frame, const DrawContext& context) const {
    constexpr vec4 clear{0.3F, 0.9F, 0.45F, 0.5F};
    constexpr vec4 blocked{1, 0.3F, 0.25F, 0.9F};
    constexpr vec4 boom_color{1, 0.84F, 0.3F, 1};
    for (const SightLine& line : state_.sight.lines) {
        const vec4 color = line.blocker != 0 ? blocked : clear;
        frame.lines.push_back({line.from, line.to, color, true});
        // From the camera itself a line of sight is a point.
        draw_box(frame, {{line.to}, vec3(0.003F * glm::distance(line.from, line.to))}, color, true);
    }
    for (const Occluder& occluder : state_.sight.occluders) {
        if (const auto box = stage_.world[id_of(occluder.key)].box()) draw_box(frame, *box, blocked, true);
    }
    const BoomState& arm = state_.rig.boom;
    const BoomResult& boom = state_.shot.boom;
    const Ray out{arm.pivot, (arm.trail.eye - arm.pivot) / std::max(boom.length, 1e-6F)};
    const Trace path = stage_.world.ray(out, boom.length, {.accept = [](const Object&) { return false; }});
    for (const Segment& piece : path.segments)
        frame.lines.push_back({piece.from, piece.to, boom_color, true});
    if (context.observer && settings.pulls())
        draw_box(frame, {camera_.now.pose, vec3(boom.radius)}, boom_color, true);
}

}  // namespace diorama
