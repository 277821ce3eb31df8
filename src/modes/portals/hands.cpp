#include "modes/portals/hands.h"

#include <algorithm>

namespace diorama {
namespace {

constexpr float arms_reach = 3;
// Under the line of sight, so that what is held does not hide the crosshair.
constexpr float hands_below_eyes = 0.4F;

vec3 half_size_about_center(const World& world, const Object& body) {
    const Pose to_body = inverse(Pose{world.center(body.id), body.pose.rotation});
    Aabb extent = Aabb::around(vec3(0), vec3(0));
    for (const ObjectId member : world.family(body.id)) {
        if (const auto box = world[member].box()) extent.add((to_body * *box).bounds());
    }
    return glm::max(extent.max, -extent.min);
}

}  // namespace

std::span<const Gate> Hands::gates() const {
    const World& world = stage_.world;
    const auto passes = [&](ObjectId member) { return world[member].flags.passes_portals; };
    return std::ranges::all_of(world.family(held_), passes) ? world.gates() : std::span<const Gate>();
}

vec3 Hands::hold_point(const Obb& box) const {
    const Ray gaze = hero_.gaze();
    const float distance = settings_.distance + box.extent_along(heading() * vec3(0, 0, 1));
    const vec3 wanted = gaze.at(distance) - world_up * hands_below_eyes;

    // From the centre, which is always on the character's own side of a gate.
    const Ray arm{hero_.center(), glm::normalize(wanted - hero_.center())};
    const float length = glm::distance(wanted, arm.origin);
    const Trace trace = stage_.world.ray(arm, length + glm::length(box.half_size),
                                         {.fixed_only = true, .through_gates = !gates().empty()});
    if (!trace.hit) return wanted;
    const vec3 normal = trace.map().local_direction(trace.hit->normal);
    const float slant = std::max(0.2F, -glm::dot(normal, arm.direction));
    return arm.at(std::clamp(trace.distance - box.extent_along(normal) / slant, 0.0F, length));
}

void Hands::put_in_hands(const Object& body) {
    World& world = stage_.world;
    const quat rotation = heading() * grip_;
    const vec3 point = hold_point({{vec3(0), rotation}, half_size_});
    map_ = pass_through(gates(), hero_.center(), point).map;
    const Pose from_center = inverse(Pose{world.center(body.id), body.pose.rotation}) * body.pose;
    world.place(body.id, map_ * Pose{point, rotation} * from_center);
    world.set_velocity(body.id, map_.direction(hero_.velocity()), vec3(0));
}

Status Hands::take(const Object& object) {
    if (!object.body) return fail("'{}' is not loose, so it cannot be carried", object.name);
    World& world = stage_.world;
    const Object& body = world[object.body];
    let_go();
    held_ = body.id;
    half_size_ = half_size_about_center(world, body);
    world.set_carried(held_, true);
    hero_.set_carrying(true);

    const vec3 center = world.center(held_);
    const auto way = way_to(gates(), hero_.center(), center);
    map_ = way.value_or(Pose{});
    grip_ = glm::conjugate(map_.rotation * heading()) * body.pose.rotation;
    const vec3 toward = map_.local_point(center) - hero_.center();
    const float distance = glm::length(toward);
    const bool in_front = glm::dot(toward, heading() * vec3(0, 0, -1)) > 0;
    if (!way || distance > arms_reach || !in_front ||
        world.ray({hero_.center(), toward / distance}, distance, {.fixed_only = true}).hit) {
        put_in_hands(body);
    }
    return {};
}

Result<ObjectId> Hands::take_new(ObjectSpec spec) {
    spec.pose = {hero_.center(), heading()};
    spec.flags.loose = true;
    auto added = stage_.world.add(std::move(spec));
    if (!added) return added;
    if (const Status taken = take(stage_.world[*added]); !taken) return taken.error();
    return added;
}

void Hands::let_go() {
    if (!held_) return;
    hero_.set_carrying(false);
    leaving_.push_back(std::exchange(held_, {}));
    finish_leaving(false);
    grip_ = no_rotation;
    map_ = {};
    caught_ticks_ = 0;
}

void Hands::empty() {
    let_go();
    finish_leaving(true);
}

void Hands::finish_leaving(bool at_once) {
    World& world = stage_.world;
    const auto touches_character = [&](ObjectId body) {
        Surroundings near;
        world.gather(hero_.body(), 0,
                     {.accept = [body](const Object& object) { return object.body == body; }}, near);
        return std::any_of(near.triangles.begin(), near.triangles.end(), [&](const Triangle& triangle) {
            return proximity(hero_.body(), triangle).gap < 0;
        });
    };
    std::erase_if(leaving_, [&](ObjectId id) {
        if (!world.find(id) || id == held_) return true;
        if (!at_once && touches_character(id)) return false;
        world.set_carried(id, false);
        return true;
    });
}

void Hands::fling(float speed) {
    World& world = stage_.world;
    const Pose map = way_to(gates(), hero_.center(), world.center(held_)).value_or(map_);
    world.set_velocity(held_, map.direction(hero_.velocity() + hero_.gaze().direction * speed), held()->spin);
}

void Hands::pull() {
    finish_leaving(false);
    const Object* body = held();
    if (!body) return;
    World& world = stage_.world;
    const Pose now{world.center(held_), body->pose.rotation};
    const auto way = way_to(gates(), hero_.center(), now.position);
    // A way that is suddenly far longer is the long way round, left when the short one slipped off the rim.
    const auto length_by = [&](const Pose& map) {
        return glm::distance(map.local_point(now.position), hero_.center());
    };
    const bool in_touch =
        way &&
        length_by(*way) < std::max(arms_reach, settings_.distance + 2 * glm::length(half_size_)) + 0.5F;
    if (in_touch) map_ = *way;

    const quat rotation = heading() * grip_;
    const Pose target = map_ * Pose{hold_point({{vec3(0), rotation}, half_size_}), rotation};
    const bool caught = !in_touch || is_caught(target.position - now.position, body->velocity);
    caught_ticks_ = caught ? caught_ticks_ + 1 : 0;
    if (static_cast<float>(caught_ticks_) * tick_seconds > settings_.patience) {
        stage_.log("let_go", body->name);
        let_go();
        return;
    }
    if (!in_touch) return;

    // The character has made this tick's move already, so its own velocity is not to be counted twice.
    const vec3 carried_along = map_.direction(hero_.velocity());
    const Pull pull =
        pull_toward({now.position + carried_along * tick_seconds, now.rotation}, target, settings_);
    const vec3 against_gravity = world_up * (stage_.physics.gravity * tick_seconds / 2);
    world.set_velocity(held_, carried_along + pull.velocity + against_gravity, pull.spin);
}

void Hands::follow_changes() {
    if (held_ && (!held() || held()->body != held_)) let_go();
}

}  // namespace diorama
