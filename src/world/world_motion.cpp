#include <algorithm>

#include "core/platform_path.h"
#include "core/structure.h"
#include "world/platforms.h"
#include "world/world_state.h"

namespace diorama {
namespace {

// Far enough under everything fixed that an experiment in free fall is left alone for some seconds.
constexpr float lost_depth = 100;

/// Where it was put if there is ground under that, else over the spawn point.
Pose place_of_return(const World& world, const Pose& home) {
    const bool has_built_floor = std::ranges::any_of(world.ids_with(Trait::built),
                                                     [&](ObjectId id) { return is_slab_of_room(world[id]); });
    if ((!world.room() && !has_built_floor) ||
        world.ray({home.position, -world_up}, lost_depth, {.fixed_only = true}).hit)
        return home;
    return {world.spawn().feet + world_up, home.rotation};
}

}  // namespace

void World::glide(ObjectId id, const Pose& pose) {
    state_->glide(id, pose);
}

void World::State::glide(ObjectId id, const Pose& pose, std::span<const PlatformPart> seated) {
    const Object& top = graph[id];
    if (top.pose == pose) return;
    // Loose things under it are carried along, which Bullet has to be told.
    const auto move = [&] {
        move_family(id, pose, seated);
        if (top.kind != Kind::character) carry_portals();
    };
    bool has_body = false;
    Aabb swept;
    graph.visit_family(id, [&](const Object& object) {
        has_body = has_body || object.body;
        if (const auto box = object.box()) swept.add(box->bounds());
    });
    const float travel = glm::distance(top.pose.position, pose.position);
    if (has_body) {
        restructure(id, move);
    } else {
        move();
    }
    // With no velocity it cannot carry a portal smoothly.
    if (!top.moving() && top.kind != Kind::character && !mounts.empty()) {
        fixed_portals_changed = true;
        settle_portals();
    }
    if (!swept.empty()) wake_near(swept.grown(travel));
}

void World::teleport(ObjectId id, const SpaceMap& map) {
    state_->map_family(id, map);
    state_->note_teleport(id, map);
}

void World::rescale(ObjectId id, float factor) {
    state_->restructure(id, [&] {
        state_->map_family(id, SpaceMap(Pose{(*this)[id].pose.position * (1 - factor)}, factor));
    });
}

void World::set_velocity(ObjectId id, vec3 velocity, vec3 spin) {
    const ObjectId body = (*this)[id].body;
    Object& object = state_->graph[body ? body : id];
    state_->notify(object.id, Change::driving);
    object.velocity = velocity;
    object.spin = spin;
    state_->spread_velocity(object.id, body ? center(body) : object.pose.position);
    if (body) state_->dynamics.set_velocity(body, velocity, spin);
    if (!body && object.kind != Kind::character) state_->carry_portals();
}

void World::push(ObjectId id, vec3 impulse, vec3 point) {
    const ObjectId body = (*this)[id].body;
    if (!body) return;
    state_->dynamics.push(body, impulse, point - center(body));
    const auto [velocity, spin] = state_->dynamics.velocity_and_spin(body);
    set_velocity(body, velocity, spin);
}

float World::body_mass(ObjectId id) const {
    const ObjectId body = (*this)[id].body;
    return body ? state_->bodies.at(body).mass : 0;
}

vec3 World::center(ObjectId id) const {
    const Object& object = (*this)[id];
    if (object.body) return state_->bodies.at(object.body).frame.position;
    const auto box = object.box();
    return box ? box->pose.position : bounds(id).center();
}

vec3 World::velocity_at(ObjectId id, vec3 point) const {
    const ObjectId body = (*this)[id].body;
    const Object& object = (*this)[body ? body : id];
    const auto [velocity, spin] = object.motion();
    return velocity + glm::cross(spin, point - (body ? center(body) : object.pose.position));
}

void World::begin_tick() {
    for (const Object* listed : objects()) {
        Object& object = state_->graph[listed->id];
        object.previous_pose = object.pose;
        object.pace = 1;
    }
    for (const Object* listed : objects()) {
        if (!listed->path || platform_of(*this, *listed) != listed) continue;
        Object& platform = state_->graph[listed->id];
        const auto [velocity, spin] = motion_along_path(platform);
        platform.velocity = velocity;
        platform.spin = spin;
        state_->spread_velocity(platform.id, platform.pose.position);
    }
    state_->carry_portals();
}

void World::hold_platform(ObjectId id, float pace) {
    state_->graph.visit_family(id, [&](Object& member) {
        if (!member.body) member.pace = pace;
    });
    if (state_->platforms_shown_at > 0) state_->show_platforms_at(state_->platforms_shown_at);
    state_->carry_portals();
}

void World::show_platforms_at(float fraction) {
    if (fraction == state_->platforms_shown_at) return;
    if (state_->platforms_shown_at == 0) state_->find_platform_parts();
    state_->show_platforms_at(fraction);
}

void World::State::find_platform_parts() {
    platform_parts.clear();
    for (const Object* object : graph.objects()) {
        if (platform_of(graph, *object) != object) continue;
        graph.visit_family(object->id, [&](const Object& part) {
            if (part.body) return;
            Pose& seat = seats[part.id];
            if (object->pose * seat != part.pose) seat = inverse(object->pose) * part.pose;
            platform_parts.push_back({part.id, object->id, part.pose, seat});
        });
    }
}

void World::State::show_platforms_at(float fraction) {
    platforms_shown_at = fraction;
    Pose there;
    for (const auto& [id, platform, start, seat] : platform_parts) {
        Object& part = graph[id];
        part.pose = start;
        if (id == platform) there = platform_pose(part, fraction);
        if (fraction > 0) part.pose = id == platform ? there : there * seat;
        index.update(part);
    }
    if (!platform_parts.empty()) carry_portals();
}

std::span<const WorldEvent> World::step() {
    State& state = *state_;
    state.events.clear();
    state.crossings.clear();
    if (std::exchange(state.wake_all, false)) state.dynamics.wake_all();
    for (const Object* object : objects()) {
        if (object->kind != Kind::character) continue;
        const GatePass pass{object->scale, object->behind};
        state.dynamics.set_gate_pass(object->id,
                                     object->flags.passes_portals ? std::optional(pass) : std::nullopt);
    }
    state.find_platform_parts();
    state.dynamics.step(tick_seconds, state.crossings,
                        [&state](float fraction) { state.show_platforms_at(fraction); });
    state.show_platforms_at(0);
    for (const BodyCrossing& crossing : state.crossings) {
        state.note_teleport(crossing.body, crossing.map);
        for (WeldedBody::Member& member : state.bodies.at(crossing.body).members) {
            member.local.position *= crossing.map.scale;
            scale_by(state.graph[member.id], crossing.map.scale);
        }
        state.events.push_back({"teleported", crossing.body, crossing.map});
    }
    for (const auto& [root, body] : state.bodies) state.copy_to_members(body);

    for (const Object* object : objects()) {
        if (object->body == object->id && is_lost(object->pose.position)) {
            place(object->id, place_of_return(*this, state.homes.at(object->id)));
            set_velocity(object->id, vec3(0), vec3(0));
            state.events.push_back({"returned", object->id});
        }
        if (platform_of(*this, *object) != object) continue;
        const auto rank = [&](const State::PlatformPart& part) { return rank_of(part.platform); };
        const auto first = std::ranges::lower_bound(state.platform_parts, rank_of(object->id), {}, rank);
        const auto last = std::ranges::upper_bound(state.platform_parts, rank_of(object->id), {}, rank);
        state.glide(object->id, platform_pose(*object, 1), {first, last});
        state.spread_velocity(object->id, object->pose.position);
        if (!object->path) continue;
        const float period = std::max(object->path->period(), tick_seconds);
        state.graph[object->id].path_seconds =
            std::fmod(object->path_seconds + object->pace * tick_seconds, period);
    }
    if (!state.platform_parts.empty()) state.carry_portals();
    return state.events;
}

bool World::is_lost(vec3 point) const {
    std::optional<float>& lowest = state_->lowest_fixed;
    constexpr float nothing_fixed = std::numeric_limits<float>::max();
    if (!lowest) {
        lowest = nothing_fixed;
        for (const Object* object : objects()) {
            if (object->body || object->kind == Kind::character || !object->box()) continue;
            lowest = std::min(*lowest, object->box()->bounds().min.y);
        }
    }
    return *lowest != nothing_fixed && point.y < *lowest - lost_depth;
}

}  // namespace diorama
