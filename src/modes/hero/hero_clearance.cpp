// Keeps the hero out of solids that come to it: those of an edit, the wall of a gate that closes, and
// platforms.
#include <algorithm>

#include "modes/hero/hero_state.h"
#include "techniques/character/depenetration.h"
#include "techniques/character/free_spot.h"
#include "world/platforms.h"

namespace diorama {
namespace {

bool box_holds(const Obb& box, vec3 point) {
    return glm::all(glm::lessThan(glm::abs(box.pose.local_point(point)), box.half_size));
}

/// A part of the room is only its triangles, and has no inside.
bool object_holds(const Object& object, vec3 point) {
    if (object.kind == Kind::part) return false;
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

}  // namespace

vec3 Hero::State::get_clear() {
    World& world = stage.world;
    const vec3 middle = center();
    Filter barriers{.through_gates = false};
    const SpotQueries queries{
        [this](const Capsule& capsule, float reach) { return obstacles_near(capsule, reach); },
        [&](vec3 point) {
            return std::ranges::any_of(world.objects_near({point, point}), [&](const Object* object) {
                return !is_carried(world, *object) && object_holds(*object, point);
            });
        },
        [&](const Ray& ray, float length) {
            const auto gate = first_crossing(gates(), ray.origin, ray.at(length));
            return world.ray(ray, gate ? length * gate->share : length, barriers).distance;
        }};
    if (fits_at(shape(), character.feet, queries)) {
        self_wedged = false;
        return vec3(0);
    }

    // It passes only through what it is inside, or failing that through furniture too, and never through a
    // wall.
    const auto is_around = [&](const Object& object) {
        return is_carried(world, object) || object_holds(object, middle);
    };
    std::vector<ObjectId> intruders;
    const Capsule core{shape().at(character.feet).a, shape().at(character.feet).b, shape().radius - 0.003F};
    const TriangleRun nearby = obstacles_near(core, 0).within({.shape = core});
    for (std::size_t i = 0; i < nearby.triangles.size() && !self_wedged; ++i) {
        if (proximity(core, nearby.triangles[i]).gap < 0)
            intruders.push_back(near.object_of(nearby.first + i));
    }
    const auto is_wall = [&](const Object& object) {
        if (object.kind == Kind::part) return !object.body && !is_fitting_around(world, object, middle);
        return is_slab(object) && !is_around(object) &&
               std::ranges::find(intruders, object.id) == intruders.end();
    };
    barriers.accept = [&](const Object& object) { return !is_around(object); };
    auto spot = nearest_free_spot(shape(), character.feet, queries);
    if (!spot) {
        barriers.accept = is_wall;
        spot = nearest_free_spot(shape(), character.feet, queries);
    }
    // Boxes that hem it in are no walls of a room that has its own.
    if (!spot && world.room()) {
        barriers.accept = [&](const Object& object) { return object.kind == Kind::part && is_wall(object); };
        spot = nearest_free_spot(shape(), character.feet, queries);
    }
    self_wedged = !spot;
    if (!spot) return vec3(0);

    const vec3 way = *spot - std::exchange(character.feet, *spot);
    const vec3 out = glm::normalize(way);
    for (vec3* velocity : {&character.velocity, &character.drive})
        *velocity -= out * std::min(0.0F, glm::dot(*velocity, out));
    if (character.grounded) character.drive.y = 0;
    world.place(object()->id, pose());
    publish_velocity();
    return way;
}

void Hero::State::slide_clear() {
    sway.offset -= get_clear();
}

void Hero::State::leave_closed_gates() {
    const std::span<const Gate> open = gates();
    if (std::ranges::equal(known_gates, open)) return;
    for (const Gate& gate : std::exchange(known_gates, {open.begin(), open.end()})) {
        if (std::ranges::find(open, gate) != open.end()) continue;
        const Opening& old = gate.entry;
        const vec3 way = way_out_of(old, shape(), character.feet);
        if (glm::length(way) < 1e-4F) continue;
        // Straight out, unless that would take its centre through something. Then the search goes on from
        // just in front of the wall.
        const vec3 nudge = no_longer_than(way, 0.01F);
        const Filter solids{.fixed_only = true, .through_gates = false};
        const bool barred =
            stage.world.ray({center() + nudge, old.normal()}, glm::length(way), solids).hit.has_value();
        character.feet += barred ? nudge : way;
        sway.offset -= barred ? nudge : way;
        for (vec3* velocity : {&character.velocity, &character.drive})
            *velocity -= old.normal() * std::min(0.0F, glm::dot(*velocity, old.normal()));
        publish_velocity();
        self_wedged = true;
        stage.world.place(object()->id, pose());
    }
    slide_clear();
}

void Hero::State::find_platforms(float distance) {
    const World& world = stage.world;
    if (std::ranges::none_of(world.objects(), [](const Object* object) { return is_platform(*object); }))
        return;
    const Capsule capsule = shape().at(character.feet);
    const float reach = shape().radius + distance;
    const TriangleRun nearby = obstacles_near(capsule, reach).within({.shape = capsule, .margin = reach});
    lead.speed = platform_speed_near(world, center(), shape().height + distance);
    ShortList<ObjectId, 16> seen;
    for (std::size_t i = 0; i < nearby.triangles.size(); ++i) {
        const ObjectId body = world[near.object_of(nearby.first + i)].body;
        if (!body || std::ranges::find(seen, body) != seen.end()) continue;
        seen.push_back(body);
        const Object* platform = platform_behind(world, body, center(), scratch);
        if (!platform) continue;
        shoved.emplace_back(body, platform);
        lead.speed = std::max(lead.speed, glm::length(world.velocity_at(platform->id, center())));
    }
}

const Object* Hero::State::driver_of(const Object& object) const {
    if (!object.body) return platform_of(stage.world, object);
    const auto found = std::ranges::find(shoved, object.body, [](const auto& pair) { return pair.first; });
    return found == shoved.end() ? nullptr : found->second;
}

void Hero::State::meet_platforms(CharacterStep& step, float to, float seconds) {
    World& world = stage.world;
    const auto platform_at = [&](const MoverContact& contact) {
        return driver_of(world[near.object_of(contact.triangle)]);
    };
    const Object* ridden = step.footing ? platform_at(*step.footing) : nullptr;
    const float from = std::exchange(lead.fraction, to);
    // Each round stops at least one platform, which then pushes no more.
    while (true) {
        const Obstacles obstacles = obstacles_near(shape().at(character.feet), shape().radius);
        const WayMade way = make_way(settings.character, character, obstacles, seconds);
        if (way.blocked_by.empty()) {
            if (way.landing_speed) step.landing_speed = way.landing_speed;
            push_props(way.props, way.pushed / seconds, seconds);
            return;
        }
        for (const MoverContact& contact : way.blocked_by)
            world.hold_platform(platform_at(contact)->id, from);
        if (ridden && ridden->pace < 1) {
            character.feet -= std::exchange(step.carried, vec3(0));
            character.yaw -= std::exchange(step.carried_turn, 0.0F);
            character.velocity -= std::exchange(character.ground_velocity, vec3(0));
        }
    }
}

void Hero::State::finish_with_platforms() {
    const World& world = stage.world;
    shoved.clear();
    std::erase_if(waiting, [&](ObjectId id) { return !world.find(id) || world[id].pace == 1; });
    if (std::exchange(lead, {}).speed == 0) return;
    for (const Object* object : world.objects()) {
        if (object->pace == 1 || platform_of(world, *object) != object) continue;
        if (std::ranges::find(waiting, object->id) != waiting.end()) continue;
        waiting.push_back(object->id);
        stage.log("waiting", object->name);
    }
}

}  // namespace diorama
