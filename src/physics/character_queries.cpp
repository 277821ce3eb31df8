#include "physics/character_queries.h"

#include <algorithm>

#include "techniques/geometry/separation.h"

namespace diorama {

ControllerQueries CharacterQueries::begin(const ControllerSettings& settings, const ControllerState& state,
                                          float seconds, bool passes_gates) {
    through_gates_ = passes_gates && !scene_.gates().empty();
    push_mass_ = settings.push_mass;
    seconds_ = seconds;
    pass_ = &state.pass;
    platform_speed_ = 0;
    gate_drivers_.clear();
    shoved_.clear();
    return {
        .obstacles = [this](auto... args) { return obstacles(args...); },
        .owner = [this](std::size_t triangle) { return owner_of(triangle); },
        .gates = through_gates_ ? scene_.gates() : std::span<const Gate>(),
        .velocity_at = [this](BodyKey body, vec3 point) { return scene_.velocity_at(id_of(body), point); },
        .push = [this](BodyKey body, vec3 impulse, vec3 at) { scene_.push(id_of(body), impulse, at); },
        .platform_speed = [this](auto... args) { return find_platforms(args...); },
        .hold_platform = [this](BodyKey platform, float at) { scene_.hold_platform(id_of(platform), at); },
        .is_held = [this](BodyKey platform) { return scene_.is_held(id_of(platform)); },
        .is_inside = [this](vec3 point) { return scene_.is_inside(point); },
        .raycast = [this](auto... args) { return scene_.raycast(args...); }};
}

Obstacles CharacterQueries::obstacles(const Capsule& capsule, float reach, float fraction) {
    if (met_platforms()) scene_.show_platforms_at(fraction);
    Obstacles found = cache_.around(capsule, reach, [this](const ShapeQuery& probe, Surroundings& out) {
        scene_.find_triangles(probe, {.through_gates = through_gates_, .pass = *pass_}, out);
    });
    found.owner = [this](std::size_t triangle, vec3 point) { return obstacle_at(triangle, point); };
    found.may_move = met_platforms();
    return found;
}

Obstacle CharacterQueries::obstacle_at(std::size_t triangle, vec3 point) const {
    const ObjectId id = cache_.object_of(triangle);
    const SolidMotion owner = scene_.motion_of(id);
    const SpaceMap& frame = cache_.frame_of(triangle);
    if (!owner.body && !owner.platform && !frame.moves()) return {};
    const ObjectId platform = driver_at(triangle, owner);
    const float scale = pass_->scale * frame.scale;
    const bool pushable = owner.body && owner.mass <= push_mass_ * scale * scale * scale;
    const vec3 there = frame.point(point);
    if (!platform) {
        return {frame.local_velocity(there, scene_.velocity_at(id, there)),
                frame.local_angular_velocity(owner.spin).y, pushable};
    }
    if (scene_.is_held(platform)) return {.pushable = pushable};
    const bool is_own = platform == driver_of(owner);
    const vec3 spin = is_own ? scene_.motion_of(platform).spin : vec3(0);
    const vec3 velocity = frame.local_velocity(there, is_own ? scene_.velocity_at(platform, there) : vec3(0));
    // A crate that rides up with the platform can still be pushed aside; one that is shoved along cannot.
    return {velocity, frame.local_angular_velocity(spin).y,
            pushable && velocity.y > glm::length(level_part(velocity)), true};
}

TriangleOwner CharacterQueries::owner_of(std::size_t triangle) const {
    const ObjectId id = cache_.object_of(triangle);
    const SolidMotion owner = scene_.motion_of(id);
    return {key_of(id),   key_of(driver_at(triangle, owner)), key_of(owner.body), owner.mass,
            owner.center, cache_.frame_of(triangle)};
}

float CharacterQueries::fastest_near(vec3 point, float reach) {
    SmallVector<vec3, 3> places{point};
    float fastest = 0;
    for (const Gate& gate : scene_.gates()) {
        const Aabb around = gate.entry.box().bounds().grown(reach);
        if (around.contains(point)) places.push_back(gate.map.point(point));
        const float speed = glm::length(gate.entry.velocity_at(point));
        if (!gate.moves() || !around.grown(speed * seconds_).contains(point)) continue;
        fastest = std::max(
            {fastest, speed + glm::length(gate.entry.spin) * reach,
             glm::length(gate.exit.velocity) / gate.map.scale + glm::length(gate.exit.spin) * reach});
        for (const PortalId end : {gate.entry_id, gate.exit_id}) {
            if (const ObjectId platform = scene_.platform_under(end)) gate_drivers_.push_back(platform);
        }
    }
    for (const auto& [id, bounds] : platform_parts_) {
        for (const vec3 place : places) {
            const float speed =
                glm::length(scene_.velocity_at(id, place)) + glm::length(scene_.motion_of(id).spin) * reach;
            if (bounds.grown(reach + speed * seconds_).contains(place)) fastest = std::max(fastest, speed);
        }
    }
    return fastest;
}

ObjectId CharacterQueries::platform_behind(ObjectId body, vec3 point) {
    constexpr float touching = 0.02F;
    const vec3 center = scene_.motion_of(body).center;
    boxes_.clear();
    scene_.add_boxes(body, boxes_);
    for (const Obb& box : boxes_) {
        scene_.find_triangles({box, touching}, {.fixed_only = true, .through_gates = false}, scratch_);
        for (std::size_t i = 0; i < scratch_.triangles.size(); ++i) {
            const Triangle& triangle = scratch_.triangles[i];
            const vec3 velocity = scene_.velocity_at(scratch_.objects[i], center);
            const vec3 face = triangle.area_normal();
            const vec3 away = glm::faceforward(face, triangle.a - center, face);
            const bool shoves = glm::dot(velocity, away) > 0.5F * glm::length(velocity) * glm::length(away);
            if (shoves && glm::dot(velocity, point - center) > 0 && separation(box, triangle).gap < touching)
                return scene_.motion_of(scratch_.objects[i]).platform;
        }
    }
    return {};
}

float CharacterQueries::find_platforms(const MoverShape& shape, vec3 feet, float distance) {
    platform_parts_.clear();
    scene_.add_platform_parts(platform_parts_);
    if (platform_parts_.empty() && std::ranges::none_of(scene_.gates(), &Gate::moves)) return 0;
    const Capsule capsule = shape.at(feet);
    const vec3 center = shape.center(feet);
    const float reach = shape.radius + distance;
    const TriangleRun nearby = obstacles(capsule, reach, 0).within({.shape = capsule, .margin = reach});
    platform_speed_ = fastest_near(center, shape.height + distance);
    SmallVector<ObjectId, 16> seen;
    for (std::size_t i = 0; i < nearby.triangles.size(); ++i) {
        const ObjectId body = scene_.motion_of(cache_.object_of(nearby.first + i)).body;
        if (!body || std::ranges::find(seen, body) != seen.end()) continue;
        seen.push_back(body);
        const ObjectId platform = platform_behind(body, center);
        if (!platform) continue;
        shoved_.emplace_back(body, platform);
        platform_speed_ = std::max(platform_speed_, glm::length(scene_.velocity_at(platform, center)));
    }
    return platform_speed_;
}

ObjectId CharacterQueries::driver_at(std::size_t triangle, const SolidMotion& solid) const {
    ObjectId driver = driver_of(solid);
    if (solid.body || !cache_.frame_of(triangle).moves()) return driver;
    for (const ObjectId platform : gate_drivers_) {
        if (!driver || (scene_.is_held(driver) && !scene_.is_held(platform))) driver = platform;
    }
    return driver;
}

ObjectId CharacterQueries::driver_of(const SolidMotion& solid) const {
    if (!solid.body) return solid.platform;
    const auto found = std::ranges::find(shoved_, solid.body, [](const auto& pair) { return pair.first; });
    return found == shoved_.end() ? ObjectId{} : found->second;
}

}  // namespace diorama
