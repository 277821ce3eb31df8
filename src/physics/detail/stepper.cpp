#include "physics/detail/stepper.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "physics/detail/continuous/fixed_sweep.h"
#include "physics/detail/free_rotation.h"
#include "techniques/portal/cut.h"
#include "techniques/portal/gravity.h"

namespace diorama {
namespace {

constexpr float trapped_damping_per_second = 4;
// Beyond this a step leaves the range in which floats can place a body at all.
constexpr float fastest_speed = 1e4F;
constexpr float fastest_spin = 1e4F;
// With swept crossing off, a body is noticed only if a step leaves it this little behind the plane.
constexpr float trigger_depth = 0.04F;

/// Masses or sizes that differ by many powers of ten can take the solver out of the range of floats.
bool has_blown_up(const RigidBody& rigid) {
    const auto square = [](vec3 vector) { return glm::dot(vector, vector); };
    const auto [shift, turn] = rigid.depenetration;
    return !(square(shift) + square(turn) + square(rigid.velocity) + square(rigid.spin) < 1e18F);
}

Obb box_of_capsule(const Obb& box) {
    return {{}, {box.half_size.x, std::max(box.half_size.y, box.half_size.x), box.half_size.z}};
}

Body body_of_character(const Obb& box) {
    const Convex capsule{box_of_capsule(box), true};
    return {.frame = box.pose, .pieces = {{capsule, 0.25F, 0}}, .local_box = capsule.box, .mass = 0};
}

}  // namespace

void Stepper::add(ObjectId id, Body& body) {
    assert(!bodies_.contains(id) && body.mass > 0);
    bodies_.try_emplace(id, id, body, ++last_serial_);
    all_.clear();
}

void Stepper::set_character(ObjectId id, const Obb& box) {
    assert(box.half_size.x > 0);
    const auto known = characters_.find(id);
    if (known == characters_.end() || known->second.body.local_box != box_of_capsule(box)) {
        remove(id);
        characters_.try_emplace(id, id, body_of_character(box), ++last_serial_);
        all_.clear();
    }
    characters_.at(id).rigid.frame = box.pose;
}

void Stepper::set_gate_pass(ObjectId character, const std::optional<GatePass>& pass) {
    Body& body = characters_.at(character).body;
    body.passes_gates = pass.has_value();
    body.pass = pass.value_or(GatePass());
}

void Stepper::remove(ObjectId id) {
    if (bodies_.erase(id) + characters_.erase(id) > 0) all_.clear();
}

void Stepper::wake_all() {
    for (auto& [id, rigid] : bodies_) rigid.wake();
}

void Stepper::list_all() {
    if (!all_.empty()) return;
    for (auto& [id, rigid] : bodies_) all_.push_back(&rigid);
    for (auto& [id, character] : characters_) all_.push_back(&character.rigid);
    for (std::size_t i = 0; i < all_.size(); ++i) all_[i]->index = static_cast<int>(i);
}

void Stepper::enter_gates(RigidBody& rigid, float dt) {
    const float seconds = dt + rigid.lag;
    const std::span<const Gate> gates = gates_for(rigid.body);
    rigid.came_from = rigid.frame.position;
    if (!gates.empty()) note_side(rigid.body.pass, gates, rigid.box(), rigid.velocity, seconds);
    rigid.find_entered(gates, seconds, 0.01F);

    rigid.gravity = {0, -gravity_, 0};
    for (const Gate& gate : rigid.entered()) {
        if (gate.moves()) rigid.wake();
        const GatePull pull = pull_in_gate(gate, rigid.box(), rigid.velocity, rigid.gravity, dt);
        rigid.gravity = pull.gravity;
        if (!pull.trapped) continue;
        const float kept = std::exp(-trapped_damping_per_second * dt);
        rigid.velocity *= kept;
        rigid.spin *= kept;
    }
}

void Stepper::find_contacts(float dt) {
    contacts_.begin_substep();
    for (RigidBody* rigid : movers()) {
        contacts_.begin_body(*rigid);
        if (!rigid->asleep) {
            fixed_contacts_.find(proxies_.real(*rigid), dt + rigid->lag, contacts_);
            for (const auto& [own, other] : proxies_.pairs_of(*rigid))
                convex_pairs_.find(*own, *other, contacts_);
        }
        contacts_.end_body(*rigid);
    }
}

void Stepper::solve_velocities(float dt) {
    solver_bodies_.resize(bodies_.size());
    for (const RigidBody* rigid : movers()) {
        solver_bodies_[rigid->index] =
            rigid->asleep ? SolverBody() : SolverBody{rigid->velocity,          rigid->spin,
                                                      rigid->gravity * dt,      1 / rigid->body.mass,
                                                      rigid->inverse_inertia(), rigid->lag};
    }
    common_scale_.apply(solver_bodies_, contacts_.contacts());
    solver_.solve(solver_bodies_, contacts_.contacts(), dt, settings_.solver_iterations);
    common_scale_.undo(solver_bodies_, contacts_.contacts());
    contacts_.keep_impulses();
    for (RigidBody* rigid : movers()) {
        if (rigid->asleep) continue;
        const SolverBody& solved = solver_bodies_[rigid->index];
        rigid->velocity = solved.velocity;
        rigid->spin = solved.spin;
        rigid->depenetration = {solved.shift, solved.turn};
        note_rest(*rigid, dt, gravity_ != 0);
    }
}

/// From the solved velocities, as far as nothing fixed is in the way. Gives the path of its centre, where
/// that had to be swept.
std::optional<Trace> Stepper::plan_motion(RigidBody& rigid, float dt) {
    if (has_blown_up(rigid)) {
        rigid.velocity = rigid.spin = vec3(0);
        rigid.depenetration = {vec3(0), vec3(0)};
        rigid.serial = ++last_serial_;
        rigid.cached_count = 0;
        return std::nullopt;
    }
    rigid.velocity = no_longer_than(rigid.velocity, fastest_speed);
    rigid.spin = no_longer_than(rigid.spin, fastest_spin);
    const auto [shift, turn] = rigid.depenetration;
    const vec3 step = rigid.motion.displacement = rigid.velocity * (dt + rigid.lag) + shift;
    rigid.motion.turn = rigid.spin * (dt + rigid.lag) + turn;

    const vec3 start = rigid.frame.position;
    const auto gates = gates_for(rigid.body);
    const auto first = settings_.remedies.swept_crossing
                           ? std::nullopt
                           : first_crossing(gates, start, start + step, rigid.body.pass);
    if (!first) return sweep_against_fixed(space_, fixed_, dt, rigid, swept_);
    const Gate& gate = gates[first->gate];
    if (gate.entry.plane().distance(start + step) <= -trigger_depth) return std::nullopt;
    const vec3 beyond = gate.map.point(start);
    return Trace{
        .segments = {{start, start}, {beyond, gate.map.point(start + step), gate.map, gate.entry_id}}};
}

void Stepper::move(RigidBody& rigid, const Trace* path, float dt, std::vector<BodyCrossing>& crossings) {
    const Motion& motion = rigid.motion;
    const float seconds = dt + rigid.lag;
    // A body that stays blocked still gets its whole rotation, which may free it.
    const float turned = rigid.blocked ? 1 : motion.stop;
    rigid.lag = std::min(seconds * (1 - turned), dt);
    const auto [rotation, spin] =
        rotate_freely(motion.start.rotation, rigid.spin, rigid.body.inertia, seconds * turned);
    rigid.frame = {motion.start.position + motion.displacement * motion.stop,
                   rotated(rotation, rigid.depenetration.second * turned)};
    rigid.spin = spin;
    if (path) {
        follow_path(rigid, *path, crossings);
    } else {
        rigid.blocked = false;
    }
    if (rigid.capped) rigid.velocity = no_longer_than(rigid.velocity, settings_.max_gate_speed);
}

void Stepper::substep(float dt, std::vector<BodyCrossing>& crossings) {
    bool all_asleep = true;
    for (RigidBody* rigid : movers()) {
        if (rigid->asleep) rigid->velocity = rigid->spin = vec3(0);
        enter_gates(*rigid, dt);
        all_asleep = all_asleep && rigid->asleep;
    }
    if (all_asleep) return;
    proxies_.update(all_, settings_.remedies.clones, broadphase_);
    islands_.update(movers(), proxies_.pairs());
    find_contacts(dt);
    solve_velocities(dt);

    paths_.clear();
    for (RigidBody* rigid : all_) {
        rigid->motion = {rigid->frame};
        if (rigid->asleep || rigid->is_character()) continue;
        if (auto path = plan_motion(*rigid, dt)) paths_.emplace_back(rigid, std::move(*path));
    }
    fast_pairs_.stop_at_impacts(all_, space_.gates(), settings_.remedies.clones, dt, broadphase_);
    auto path = paths_.begin();
    for (RigidBody* rigid : movers()) {
        const bool is_swept = path != paths_.end() && path->first == rigid;
        if (!rigid->asleep) move(*rigid, is_swept ? &path++->second : nullptr, dt, crossings);
    }
}

/// A command may have put a body more than halfway through a gate.
void Stepper::finish_placing(RigidBody& rigid, std::vector<BodyCrossing>& crossings) {
    for (const Gate& gate : space_.gates()) {
        if (!rigid.body.is_in(gate) || gate.entry.plane().distance(rigid.body.frame.position) >= 0) continue;
        cross(rigid, gate.map, crossings);
        break;
    }
    rigid.body.just_placed = false;
}

void Stepper::step(float seconds, std::vector<BodyCrossing>& crossings,
                   const std::function<void(float)>& after_substep) {
    assert(seconds > 0 && settings_.substeps > 0);
    if (std::exchange(gravity_, settings_.gravity) != settings_.gravity) wake_all();
    for (auto& [id, character] : characters_) character.rigid.find_entered(gates_for(character.body), 0, 0);
    list_all();
    for (RigidBody* rigid : movers()) {
        if (rigid->body.just_placed) finish_placing(*rigid, crossings);
    }

    const float dt = seconds / static_cast<float>(settings_.substeps);
    for (int i = 0; i < settings_.substeps && !bodies_.empty(); ++i) {
        const std::span<const Gate> gates = space_.gates();
        gates_before_.clear();
        if (std::ranges::any_of(gates, &Gate::moves)) gates_before_.assign(gates.begin(), gates.end());
        substep(dt, crossings);
        if (after_substep) after_substep(static_cast<float>(i + 1) / static_cast<float>(settings_.substeps));
        list_all();
        if (!gates_before_.empty()) cross_moved_gates(crossings);
    }
    for (RigidBody* rigid : movers()) rigid->body.frame = rigid->frame;
}

}  // namespace diorama
