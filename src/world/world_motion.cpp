#include <algorithm>

#include "core/structure.h"
#include "physics/closing_gate.h"
#include "world/platforms.h"
#include "world/world_state.h"

namespace diorama {
namespace {

// Far enough under everything fixed that an experiment in free fall is left alone for some seconds.
constexpr float lost_depth = 100;

/// Where it was put if there is ground under that, else over the spawn point.
Pose place_of_return(const World& world, const Pose& home) {
    const bool has_built_floor =
        std::ranges::any_of(world.objects(), [](const Object* object) { return is_slab_of_room(*object); });
    if ((!world.room() && !has_built_floor) ||
        world.ray({home.position, -world_up}, lost_depth, {.fixed_only = true}).hit)
        return home;
    return {world.spawn().feet + world_up, home.rotation};
}

}  // namespace

void World::glide(ObjectId id, const Pose& pose) {
    if ((*this)[id].pose == pose) return;
    // Loose things under it are carried along, which Bullet has to be told.
    const auto move = [&] { state_->move_family(id, pose); };
    bool has_body = false;
    Aabb swept;
    state_->graph.visit_family(id, [&](const Object& object) {
        has_body = has_body || object.body;
        if (const auto box = object.box()) swept.add(box->bounds());
    });
    const float travel = glm::distance((*this)[id].pose.position, pose.position);
    if (has_body) {
        state_->restructure(id, move);
    } else {
        move();
    }
    if (!swept.empty()) state_->wake_near(swept.grown(travel));
}

void World::teleport(ObjectId id, const Pose& map) {
    state_->move_family(id, map * (*this)[id].pose);
    state_->note_teleport(id, map);
}

void World::set_velocity(ObjectId id, vec3 velocity, vec3 spin) {
    const ObjectId body = (*this)[id].body;
    Object& object = state_->graph[body ? body : id];
    state_->notify(object.id, Change::driving);
    if (!body) state_->survey.note_change();
    object.velocity = velocity;
    object.spin = spin;
    state_->spread_velocity(object.id, body ? center(body) : object.pose.position);
    if (body) state_->dynamics.set_velocity(body, velocity, spin);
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
}

void World::hold_platform(ObjectId id, float pace) {
    state_->graph.visit_family(id, [&](Object& member) {
        if (!member.body) member.pace = pace;
    });
}

// Bodies meet a platform where it is in each substep. Its real move comes at the end of the tick.
void World::State::show_platforms_at(float fraction) {
    Pose move;
    for (const auto& [id, platform, start] : platform_parts) {
        Object& part = graph[id];
        part.pose = start;
        if (id == platform) move = platform_pose(part, fraction) * inverse(start);
        if (fraction > 0) part.pose = move * start;
        index.update(part);
    }
}

std::span<const WorldEvent> World::step() {
    State& state = *state_;
    state.events.clear();
    state.crossings.clear();
    if (std::exchange(state.wake_all, false)) state.dynamics.wake_all();
    state.platform_parts.clear();
    for (const Object* object : objects()) {
        if (object->kind == Kind::character)
            state.dynamics.set_passes_gates(object->id, object->flags.passes_portals);
        if (platform_of(*this, *object) != object) continue;
        state.graph.visit_family(object->id, [&](const Object& part) {
            if (!part.body) state.platform_parts.push_back({part.id, object->id, part.pose});
        });
    }
    state.dynamics.step(tick_seconds, state.crossings,
                        [&state](float fraction) { state.show_platforms_at(fraction); });
    state.show_platforms_at(0);
    for (const Dynamics::Crossing& crossing : state.crossings) {
        state.note_teleport(crossing.body, crossing.map);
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
        glide(object->id, platform_pose(*object, 1));
        state.spread_velocity(object->id, object->pose.position);
    }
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

PortalId World::add_portal(const Opening& opening) {
    return state_->space.add_portal(opening);
}

const Opening* World::portal(PortalId id) const {
    return state_->space.portal(id);
}

void World::link(PortalId first, PortalId second) {
    state_->space.link(first, second, state_->solids);
    state_->wake_all = true;
}

void World::remove_portal(PortalId id) {
    for (const Gate& closing : gates()) {
        if (closing.entry_id != id && closing.exit_id != id) continue;
        state_->wake_all = true;
        for (const Object* object : objects()) {
            if (object->body != object->id) continue;
            const Body& body = state_->bodies.at(object->id);
            if (!body.is_in(closing)) continue;
            const Pose move = way_out_of(state_->space, state_->solids, body, closing);
            set_velocity(object->id, move.direction(object->velocity), move.direction(object->spin));
            place(object->id, move * object->pose);
        }
    }
    state_->space.remove_portal(id);
}

}  // namespace diorama
