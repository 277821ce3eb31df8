#include "world/character_queries.h"

#include <algorithm>
#include <cassert>

#include "world/platforms.h"

namespace diorama {
namespace {

bool box_holds(const Obb& box, vec3 point) {
    return glm::all(glm::lessThan(glm::abs(box.pose.local_point(point)), box.half_size));
}

/// A part of the room is only its triangles, and has no inside.
bool object_holds(const Object& object, vec3 point) {
    if (is_architecture(object) || object.kind == Kind::portal) return false;
    if (object.kind == Kind::sphere) return glm::distance(point, object.pose.position) < object.size.x / 2;
    if (object.boxes.empty()) return box_holds(*object.box(), point);
    return std::ranges::any_of(object.boxes,
                               [&](const Obb& box) { return box_holds(object.pose * box, point); });
}

/// A fixed box that is thin enough to be a wall or a floor.
bool is_slab(const Object& object) {
    std::array sizes{object.size.x, object.size.y, object.size.z};
    std::ranges::sort(sizes);
    return object.kind == Kind::box && !object.body && sizes[1] > 1 && sizes[0] < sizes[1] / 2;
}

/// A part of the room that is round the point, and too small to be the room itself: a cupboard or a pillar.
bool is_fitting_around(const World& world, const Object& part, vec3 point) {
    const vec3 size = part.box()->half_size * 2.0F;
    const vec3 room = world.room()->model->bounds.size();
    return box_holds(*part.box(), point) && size.x * size.z < std::min(6.0F, room.x * room.z / 2);
}

bool is_barrier(const World& world, const Object& object, vec3 from, Barriers barriers,
                std::span<const BodyKey> intruders) {
    if (barriers == Barriers::fixed_solids) return !object.body;
    if (is_carried(world, object) || object_holds(object, from)) return false;
    if (barriers == Barriers::all_solids) return true;
    if (object.kind == Kind::built) return !object.body;
    if (object.kind == Kind::part) return !object.body && !is_fitting_around(world, object, from);
    // Boxes that hem the character in are no walls of a room that has its own.
    if (barriers == Barriers::room_walls && world.room()) return false;
    return is_slab(object) && std::ranges::find(intruders, key_of(object.id)) == intruders.end();
}

}  // namespace

ControllerQueries CharacterQueries::begin(const Object& character, const GatePass& pass, float push_mass) {
    assert(character.kind == Kind::character);
    through_gates_ = character.flags.passes_portals && !world_.gates().empty();
    push_mass_ = push_mass;
    pass_ = &pass;
    platform_speed_ = 0;
    gate_drivers_.clear();
    shoved_.clear();
    const auto is_inside = [this](vec3 point) {
        return std::ranges::any_of(world_.objects_near({point, point}), [&](const Object* object) {
            return !is_carried(world_, *object) && object_holds(*object, point);
        });
    };
    const auto raycast = [this](const Ray& ray, float length, Barriers barriers,
                                std::span<const BodyKey> intruders) {
        const auto bars = [&](const Object& object) {
            return is_barrier(world_, object, ray.origin, barriers, intruders);
        };
        return world_.ray(ray, length, {.through_gates = false, .accept = std::cref(bars)}).distance;
    };
    return {
        .obstacles = [this](auto... args) { return obstacles(args...); },
        .owner = [this](std::size_t triangle) { return owner_of(triangle); },
        .gates = through_gates_ ? world_.gates() : std::span<const Gate>(),
        .velocity_at = [this](BodyKey body, vec3 point) { return world_.velocity_at(id_of(body), point); },
        .push = [this](BodyKey body, vec3 impulse, vec3 at) { world_.push(id_of(body), impulse, at); },
        .platform_speed = [this](auto... args) { return find_platforms(args...); },
        .hold_platform = [this](BodyKey platform, float at) { world_.hold_platform(id_of(platform), at); },
        .is_held = [this](BodyKey platform) { return world_[id_of(platform)].pace < 1; },
        .is_inside = is_inside,
        .raycast = raycast};
}

Obstacles CharacterQueries::obstacles(const Capsule& capsule, float reach, float fraction) {
    if (met_platforms()) world_.show_platforms_at(fraction);
    const auto not_carried = [this](const Object& other) { return !is_carried(world_, other); };
    Obstacles found = cache_.around(world_, capsule, reach,
                                    {.through_gates = through_gates_, .accept = not_carried, .pass = *pass_},
                                    met_platforms());
    found.owner = [this](std::size_t triangle, vec3 point) { return obstacle_at(triangle, point); };
    return found;
}

Obstacle CharacterQueries::obstacle_at(std::size_t triangle, vec3 point) const {
    const Object& owner = world_[cache_.object_of(triangle)];
    const SpaceMap& frame = cache_.frame_of(triangle);
    if (!owner.body && !owner.moving() && !frame.moves()) return {};
    const Object* platform = driver_at(triangle);
    const float scale = pass_->scale * frame.scale;
    const bool pushable = owner.body && world_.body_mass(owner.id) <= push_mass_ * scale * scale * scale;
    const vec3 there = frame.point(point);
    if (!platform) {
        return {frame.local_velocity(there, world_.velocity_at(owner.id, there)),
                frame.local_angular_velocity(owner.spin).y, pushable};
    }
    if (platform->pace != 1) return {.pushable = pushable};  // It has stopped for the rest of this tick.
    const bool is_own = platform == driver_of(owner);
    const vec3 spin = is_own ? platform->spin : vec3(0);
    const vec3 own =
        is_own ? platform->velocity + glm::cross(spin, there - platform->pose.position) : vec3(0);
    const vec3 velocity = frame.local_velocity(there, own);
    // A crate that rides up with the platform can still be pushed aside; one that is shoved along cannot.
    return {velocity, frame.local_angular_velocity(spin).y,
            pushable && velocity.y > glm::length(level_part(velocity)), true};
}

TriangleOwner CharacterQueries::owner_of(std::size_t triangle) const {
    const Object& object = world_[cache_.object_of(triangle)];
    const Object* platform = driver_at(triangle);
    return {.object = key_of(object.id),
            .platform = platform ? key_of(platform->id) : 0,
            .body = key_of(object.body),
            .mass = world_.body_mass(object.id),
            .center = object.body ? world_.center(object.body) : vec3(0),
            .frame = cache_.frame_of(triangle)};
}

float CharacterQueries::find_platforms(const MoverShape& shape, vec3 feet, float distance) {
    if (world_.ids_with(Trait::platform).empty()) return 0;
    const Capsule capsule = shape.at(feet);
    const vec3 center = shape.center(feet);
    const float reach = shape.radius + distance;
    const TriangleRun nearby = obstacles(capsule, reach, 0).within({.shape = capsule, .margin = reach});
    platform_speed_ = platform_speed_near(world_, center, shape.height + distance);
    for (const Gate& gate : world_.gates()) {
        if (!is_moving_near(gate, center, shape.height + distance)) continue;
        for (const PortalId end : {gate.entry_id, gate.exit_id}) {
            const Object* carrier = world_.find(world_.carrier_of(end));
            if (const Object* platform = carrier ? platform_of(world_, *carrier) : nullptr)
                gate_drivers_.push_back(platform);
        }
    }
    SmallVector<ObjectId, 16> seen;
    for (std::size_t i = 0; i < nearby.triangles.size(); ++i) {
        const ObjectId body = world_[cache_.object_of(nearby.first + i)].body;
        if (!body || std::ranges::find(seen, body) != seen.end()) continue;
        seen.push_back(body);
        const Object* platform = platform_behind(world_, body, center, scratch_);
        if (!platform) continue;
        shoved_.emplace_back(body, platform);
        platform_speed_ = std::max(platform_speed_, glm::length(world_.velocity_at(platform->id, center)));
    }
    return platform_speed_;
}

const Object* CharacterQueries::driver_at(std::size_t triangle) const {
    const Object& object = world_[cache_.object_of(triangle)];
    const Object* driver = driver_of(object);
    if (object.body || !cache_.frame_of(triangle).moves()) return driver;
    for (const Object* platform : gate_drivers_) {
        if (!driver || (driver->pace != 1 && platform->pace == 1)) driver = platform;
    }
    return driver;
}

const Object* CharacterQueries::driver_of(const Object& object) const {
    if (!object.body) return platform_of(world_, object);
    const auto found = std::ranges::find(shoved_, object.body, [](const auto& pair) { return pair.first; });
    return found == shoved_.end() ? nullptr : found->second;
}

}  // namespace diorama
