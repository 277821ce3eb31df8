#include "modes/portals/hands.h"

#include <algorithm>
#include <cassert>

#include "techniques/geometry/separation.h"
#include "techniques/portal/cut.h"

namespace diorama {
namespace {

constexpr float arms_reach = 3;
// Under the line of sight, so that what is held does not hide the crosshair.
constexpr float hands_below_eyes = 0.4F;
constexpr int escort_ticks = ticks_per_second / 2;

float depth_in_walls(const World& world, const Obb& box, bool through_gates) {
    Surroundings nearby;
    world.gather(box, 0, {.fixed_only = true, .through_gates = through_gates}, nearby);
    float depth = 0;
    for (const Triangle& triangle : nearby.triangles) depth = std::max(depth, -separation(box, triangle).gap);
    return depth;
}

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
    return std::ranges::all_of(world.family(state_.held), passes) ? world.gates() : std::span<const Gate>();
}

vec3 Hands::hold_point(const Obb& box) const {
    const Ray gaze = hero_.gaze();
    const float distance = settings_.distance * hero_.scale() + box.extent_along(heading() * vec3(0, 0, 1));
    vec3 wanted = gaze.at(distance) - world_up * (hands_below_eyes * hero_.scale());
    wanted += tuck_in(gates(), hero_.center(), hero_.velocity(), Pose{wanted} * box);
    if (glm::distance(wanted, hero_.center()) < 1e-3F) return wanted;

    // From the centre, which is always on the character's own side of a gate.
    const Ray arm{hero_.center(), glm::normalize(wanted - hero_.center())};
    const float length = glm::distance(wanted, arm.origin);
    const Trace trace = stage_.world.ray(arm, length + glm::length(box.half_size),
                                         {.fixed_only = true, .through_gates = !gates().empty()});
    // A gate that would scale the body too far is a wall to it.
    const Gate* first = trace.gates() > 0
                            ? &*std::ranges::find(gates(), trace.segments[1].through, &Gate::entry_id)
                            : nullptr;
    const bool is_barred = first && !GatePass{state_.relative_scale * hero_.scale()}.is_in_range(*first);
    if (!trace.hit && !is_barred) return wanted;
    const vec3 normal = is_barred ? first->entry.normal() : trace.map().local_direction(trace.hit->normal);
    const float free = is_barred ? glm::distance(arm.origin, trace.segments.front().to) : trace.distance;
    const float slant = std::max(0.2F, -glm::dot(normal, arm.direction));
    return arm.at(std::clamp(free - box.extent_along(normal) / slant, 0.0F, length));
}

Passage Hands::put_in_hands(const Object& body) {
    World& world = stage_.world;
    const quat rotation = heading() * state_.grip;
    const vec3 hands = hold_point({{vec3(0), rotation}, half_size()});
    // The farthest place along the arm that is free, or else the one that overlaps least.
    const GatePass pass{state_.relative_scale * hero_.scale()};
    Passage passage;
    Pose place;
    float least = std::numeric_limits<float>::max();
    for (int quarters = 4; quarters >= 0 && least > 0.005F; --quarters) {
        const vec3 point = glm::mix(hero_.center(), hands, static_cast<float>(quarters) / 4);
        const Passage way = pass_through(gates(), hero_.center(), point, pass);
        const Pose pose = way.map * Pose{point, rotation};
        const float depth = depth_in_walls(world, {pose, half_size() * way.map.scale}, !gates().empty());
        if (depth >= least) continue;
        least = depth;
        passage = way;
        place = pose;
    }
    state_.map = passage.map;
    if (const float factor = combined_scale(pass.scale * passage.map.scale, 1 / body.scale); factor != 1)
        world.rescale(body.id, factor);
    const Pose from_center = inverse(Pose{world.center(body.id), body.pose.rotation}) * body.pose;
    world.place(body.id, place * from_center);
    world.set_velocity(body.id, state_.map.velocity(hero_.center(), hero_.velocity()), vec3(0));
    return passage;
}

Status Hands::take(const Object& object) {
    if (!object.body) return fail("'{}' is not loose, so it cannot be carried", object.name);
    World& world = stage_.world;
    const Object& body = world[object.body];
    let_go();
    state_.held = body.id;
    state_.body_teleports = body.teleports;
    world.set_carried(state_.held, true);
    hero_.set_carrying(true);

    const vec3 center = world.center(state_.held);
    const auto way = way_to(gates(), hero_.center(), center);
    state_.map = way.value_or(SpaceMap());
    // What could not come through the gate is fetched as it is.
    const bool can_come = is_scale_in_range(body.scale / state_.map.scale);
    const float unit = hero_.scale() * (can_come ? state_.map.scale : 1);
    state_.half_size = half_size_about_center(world, body) / unit;
    state_.relative_scale = body.scale / unit;
    state_.grip = glm::conjugate(state_.map.rotation * heading()) * body.pose.rotation;
    const vec3 toward = state_.map.local_point(center) - hero_.center();
    const float distance = glm::length(toward);
    const bool in_front = glm::dot(toward, heading() * vec3(0, 0, -1)) > 0;
    if (!way || !can_come || distance > arms_reach * hero_.scale() || !in_front ||
        world.ray({hero_.center(), toward / distance}, distance, {.fixed_only = true}).hit) {
        put_in_hands(body);
    }
    return {};
}

Result<ObjectId> Hands::take_new(ObjectSpec spec) {
    spec.pose = {hero_.center(), heading()};
    spec.flags.loose = true;
    scale_by(spec, hero_.scale());
    auto added = stage_.world.add(std::move(spec));
    if (!added) return added;
    if (const Status taken = take(stage_.world[*added]); !taken) return taken.error();
    return added;
}

void Hands::let_go() {
    if (!state_.held) return;
    hero_.set_carrying(false);
    state_.leaving.push_back(std::exchange(state_.held, {}));
    finish_leaving(false);
    state_ = {.leaving = std::move(state_.leaving)};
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
    std::erase_if(state_.leaving, [&](ObjectId id) {
        if (!world.find(id) || id == state_.held) return true;
        if (!at_once && touches_character(id)) return false;
        world.set_carried(id, false);
        return true;
    });
}

void Hands::fling(float speed) {
    assert(held());
    World& world = stage_.world;
    const SpaceMap map = way_to(gates(), hero_.center(), world.center(state_.held)).value_or(state_.map);
    world.set_velocity(
        state_.held,
        map.velocity(hero_.center(), hero_.velocity() + hero_.gaze().direction * (speed * hero_.scale())),
        held()->spin);
}

bool Hands::follow_gates(const Object& body) {
    // The body has yet to make this tick's move, so the way to it is found from where the character began.
    const vec3 from = hero_.state().moved_from;
    const Passage& passage = hero_.state().passage;
    const vec3 center = stage_.world.center(state_.held);
    const auto way = way_to(gates(), from, center);
    const bool direct = way && *way == SpaceMap();
    state_.gates_behind -= body.teleports - std::exchange(state_.body_teleports, body.teleports);
    // A way that is suddenly far longer is the long way round, left when the short one slipped off the rim.
    const float longest =
        (std::max(arms_reach, settings_.distance + 2 * glm::length(state_.half_size)) + 0.5F) *
        (hero_.scale() / passage.map.scale);
    const bool in_touch = way && glm::distance(way->local_point(center), from) < longest &&
                          !(direct && state_.gates_behind > 0);
    if (in_touch && state_.gates_behind <= 0) state_.gates_behind = direct ? 0 : -1;

    state_.gates_behind += passage.gates;
    if (in_touch) state_.map = *way * inverse(passage.map);
    // The character has turned back through the gate that the body had not yet passed.
    if (in_touch && glm::distance(state_.map.point(hero_.center()), hero_.center()) < 0.01F)
        state_.gates_behind = 0;

    if (passage.gates > 0 && !gates().empty()) {
        const auto distance = [&](const Gate& gate) { return distance_to(gate.exit, hero_.center()); };
        state_.last_exit = std::ranges::min_element(gates(), {}, distance)->exit;
    }
    const bool flying = state_.escort_ticks > 0 && !hero_.character().grounded;
    state_.escort_ticks = passage.gates > 0 || flying ? escort_ticks : std::max(0, state_.escort_ticks - 1);
    return in_touch;
}

bool Hands::may_escort() const {
    const float scale = state_.relative_scale * hero_.scale();
    return state_.escort_ticks > 0 && !gates().empty() && can_pass(state_.last_exit, half_size()) &&
           is_scale_in_range(scale);
}

bool Hands::is_stuck(const Object& body, const Obb& target) const {
    const vec3 lag = target.pose.position - stage_.world.center(state_.held);
    const float unit = hero_.scale() * state_.map.scale;
    if (!is_caught(lag / unit, body.velocity / unit)) return false;
    const auto is_near = [&](const Gate& gate) {
        return reaches(gate.entry, target, settings_.distance * unit);
    };
    if (state_.gates_behind != 0 || std::ranges::any_of(gates(), is_near)) return true;
    // Along a wall the hands can be partly in it, and the body is then as near to them as it can get.
    return is_caught((lag - no_longer_than(lag, depth_in_walls(stage_.world, target, false))) / unit,
                     body.velocity / unit);
}

void Hands::bring_through(const Object& body) {
    const int crossings = std::abs(state_.gates_behind + put_in_hands(body).gates);
    for (int i = 0; i < crossings; ++i) {
        stage_.world.teleport(state_.held, SpaceMap());
        stage_.log("teleported", body.name);
    }
    state_.body_teleports = body.teleports;
    state_.gates_behind = state_.caught_ticks = 0;
}

void Hands::pull() {
    finish_leaving(false);
    const Object* body = held();
    if (!body) return;
    World& world = stage_.world;
    const Pose now{world.center(state_.held), body->pose.rotation};
    const bool in_touch = follow_gates(*body);

    const quat rotation = heading() * state_.grip;
    Pose target = state_.map * Pose{hold_point({{vec3(0), rotation}, half_size()}), rotation};
    // The gate has yet to make this tick's move as well.
    target.position += state_.map.velocity(hero_.center(), vec3(0)) * tick_seconds;
    // A body that trails the character goes straight through the opening before it turns after the hands.
    const auto next = state_.gates_behind > 0
                          ? first_crossing(gates(), now.position, state_.map.point(hero_.center()))
                          : std::nullopt;
    if (next) target.position += line_up(gates()[next->gate].entry, {target, half_size() * state_.map.scale});

    const bool caught = !in_touch || is_stuck(*body, {target, half_size() * state_.map.scale});
    state_.caught_ticks = caught ? state_.caught_ticks + 1 : 0;
    const bool gives_up = static_cast<float>(state_.caught_ticks) * tick_seconds > settings_.patience;
    if (may_escort() && (gives_up || !in_touch)) {
        bring_through(*body);
        // The body is already where the hands end this tick, so the physics must not move it further.
        world.set_velocity(state_.held, vec3(0), vec3(0));
        return;
    }
    if (gives_up) {
        stage_.log("let_go", body->name);
        let_go();
        return;
    }
    if (!in_touch) return;

    // The character has made this tick's move already, so its own velocity is not to be counted twice.
    const vec3 carried_along = state_.map.velocity(hero_.center(), hero_.velocity());
    CarrySettings strength = settings_;
    strength.max_speed *= hero_.scale() * state_.map.scale;
    const Pull pull =
        pull_toward({now.position + carried_along * tick_seconds, now.rotation}, target, strength);
    const vec3 against_gravity = world_up * (stage_.physics.gravity * tick_seconds / 2);
    world.set_velocity(state_.held, carried_along + pull.velocity + against_gravity, pull.spin);
}

void Hands::follow_changes() {
    if (state_.held && (!held() || held()->body != state_.held)) let_go();
}

}  // namespace diorama
