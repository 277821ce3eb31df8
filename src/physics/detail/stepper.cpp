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

void BodyStepper::add(ObjectId id, Body& body) {
    assert(!places_.contains(id) && (body.mass > 0 || characters_.contains(id)));
    places_[id] = all_.size();
    all_.emplace_back(id, body, ++last_serial_);
    is_sorted_ = false;
}

void BodyStepper::set_character(ObjectId id, const Obb& box) {
    assert(box.half_size.x > 0);
    const auto known = characters_.find(id);
    if (known == characters_.end() || known->second.local_box != box_of_capsule(box)) {
        remove(id);
        add(id, characters_[id] = body_of_character(box));
    }
    rigid(id).frame = box.pose;
}

void BodyStepper::set_gate_pass(ObjectId character, const std::optional<GatePass>& pass) {
    Body& body = characters_.at(character);
    body.passes_gates = pass.has_value();
    body.pass = pass.value_or(GatePass());
}

void BodyStepper::remove(ObjectId id) {
    const auto found = places_.find(id);
    if (found == places_.end()) return;
    const std::size_t place = found->second;
    std::swap(all_[place], all_.back());
    places_[all_[place].id] = place;
    all_.pop_back();
    places_.erase(found);
    characters_.erase(id);
    is_sorted_ = false;
}

void BodyStepper::wake_all() {
    for (RigidBody& each : all_) each.wake();
}

void BodyStepper::sort_all() {
    if (std::exchange(is_sorted_, true)) return;
    std::ranges::sort(all_, {},
                      [](const RigidBody& each) { return std::pair(each.is_character(), each.id); });
    for (std::size_t i = 0; i < all_.size(); ++i) {
        all_[i].index = static_cast<int>(i);
        places_[all_[i].id] = i;
    }
}

void BodyStepper::enter_gates(RigidBody& rigid, float dt) {
    const float seconds = dt + rigid.lag;
    rigid.came_from = rigid.frame.position;
    if (rigid.is_near_any(gates_for(rigid), seconds)) {
        note_side(rigid.pass, space_.gates(), rigid.box(), rigid.velocity, seconds);
        rigid.find_entered(space_.gates(), seconds, 0.01F);
    } else {
        rigid.pass.behind = {};
        rigid.find_entered({}, 0, 0);
    }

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

/// Also settles who sleeps. False if all do.
bool BodyStepper::find_pairs(float dt) {
    bool all_asleep = true;
    bool any_may_sleep = false;
    proxies_.clear();
    for (RigidBody& rigid : movers()) {
        if (rigid.asleep) rigid.velocity = rigid.spin = vec3(0);
        enter_gates(rigid, dt);
        proxies_.add(rigid);
        all_asleep = all_asleep && rigid.asleep;
        any_may_sleep = any_may_sleep || is_ready_to_sleep(rigid);
    }
    if (all_asleep) return false;
    for (RigidBody& character : characters()) proxies_.add(character);
    proxies_.find_pairs(settings_.remedies.clones, broadphase_);
    if (any_may_sleep) islands_.update(movers(), proxies_.pairs());
    return true;
}

void BodyStepper::find_contacts(float dt) {
    contacts_.begin_substep();
    solver_bodies_.resize(movers().size());
    for (RigidBody& rigid : movers()) {
        contacts_.begin_body(rigid);
        SolverBody& body = solver_bodies_[rigid.index];
        if (rigid.asleep) {
            body = {};
        } else {
            body = {rigid.velocity,          rigid.spin, rigid.gravity * dt, 1 / rigid.mass,
                    rigid.inverse_inertia(), rigid.lag};
            fixed_contacts_.find(proxies_.real(rigid), dt + rigid.lag, contacts_);
            for (const auto& [own, other] : proxies_.pairs_of(rigid))
                convex_pairs_.find(*own, *other, contacts_);
        }
        contacts_.end_body(rigid);
    }
}

void BodyStepper::solve_velocities(float dt) {
    common_scale_.apply(solver_bodies_, contacts_.contacts());
    solver_.solve(solver_bodies_, contacts_.contacts(), dt, settings_.solver_iterations);
    common_scale_.undo(solver_bodies_, contacts_.contacts());
    contacts_.keep_impulses();
}

/// Takes on the solved velocities. True if any is fast.
bool BodyStepper::plan_motions(float dt) {
    bool any_fast = false;
    paths_.clear();
    for (RigidBody& rigid : all_) {
        rigid.motion = {rigid.frame};
        if (!rigid.asleep && !rigid.is_character()) {
            const SolverBody& solved = solver_bodies_[rigid.index];
            rigid.velocity = solved.velocity;
            rigid.spin = solved.spin;
            rigid.depenetration = {solved.shift, solved.turn};
            note_rest(rigid, dt, gravity_ != 0);
            if (auto path = plan_motion(rigid, dt)) paths_.emplace_back(&rigid, std::move(*path));
        }
        any_fast = any_fast || is_fast(rigid);
    }
    return any_fast;
}

/// From the solved velocities, as far as nothing fixed is in the way. Gives the path of its centre, where
/// that had to be swept.
std::optional<Trace> BodyStepper::plan_motion(RigidBody& rigid, float dt) {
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
    const auto gates = gates_for(rigid);
    const auto first = settings_.remedies.swept_crossing
                           ? std::nullopt
                           : first_crossing(gates, start, start + step, rigid.pass);
    if (!first) return sweep_against_fixed(space_, fixed_, dt, rigid, swept_);
    const Gate& gate = gates[first->gate];
    if (gate.entry.plane().distance(start + step) <= -trigger_depth) return std::nullopt;
    const vec3 beyond = gate.map.point(start);
    return Trace{
        .segments = {{start, start}, {beyond, gate.map.point(start + step), gate.map, gate.entry_id}}};
}

void BodyStepper::move(RigidBody& rigid, const Trace* path, float dt, std::vector<BodyCrossing>& crossings) {
    const Motion& motion = rigid.motion;
    const float seconds = dt + rigid.lag;
    // A body that stays blocked still gets its whole rotation, which may free it.
    const float turned = rigid.blocked ? 1 : motion.stop;
    rigid.lag = std::min(seconds * (1 - turned), dt);
    const auto [rotation, spin] =
        rotate_freely(motion.start.rotation, rigid.spin, rigid.inertia, seconds * turned);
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

void BodyStepper::substep(float dt, std::vector<BodyCrossing>& crossings) {
    if (!find_pairs(dt)) return;
    find_contacts(dt);
    solve_velocities(dt);
    if (plan_motions(dt))
        fast_pairs_.stop_at_impacts(all_, space_.gates(), settings_.remedies.clones, dt, broadphase_);
    auto path = paths_.begin();
    for (RigidBody& rigid : movers()) {
        const bool is_swept = path != paths_.end() && path->first == &rigid;
        if (!rigid.asleep) move(rigid, is_swept ? &path++->second : nullptr, dt, crossings);
    }
}

/// A command may have put a body more than halfway through a gate.
void BodyStepper::finish_placing(RigidBody& rigid, std::vector<BodyCrossing>& crossings) {
    for (const Gate& gate : space_.gates()) {
        if (!rigid.body->is_in(gate) || gate.entry.plane().distance(rigid.body->frame.position) >= 0)
            continue;
        cross(rigid, gate.map, crossings);
        break;
    }
    rigid.body->just_placed = false;
}

void BodyStepper::step(float seconds, std::vector<BodyCrossing>& crossings,
                       const std::function<void(float)>& after_substep) {
    assert(seconds > 0 && settings_.substeps > 0);
    if (std::exchange(gravity_, settings_.gravity) != settings_.gravity) wake_all();
    sort_all();
    for (RigidBody& rigid : all_) {
        rigid.read_body();
        if (rigid.is_character()) {
            rigid.find_entered(gates_for(rigid), 0, 0);
        } else if (rigid.body->just_placed) {
            finish_placing(rigid, crossings);
        }
    }

    const float dt = seconds / static_cast<float>(settings_.substeps);
    for (int i = 0; i < settings_.substeps && !movers().empty(); ++i) {
        const std::span<const Gate> gates = space_.gates();
        gates_before_.clear();
        if (std::ranges::any_of(gates, &Gate::moves)) gates_before_.assign(gates.begin(), gates.end());
        substep(dt, crossings);
        if (after_substep) after_substep(static_cast<float>(i + 1) / static_cast<float>(settings_.substeps));
        sort_all();
        if (!gates_before_.empty()) cross_moved_gates(crossings);
    }
    for (const RigidBody& rigid : movers()) {
        rigid.body->frame = rigid.frame;
        rigid.body->pass = rigid.pass;
    }
}

}  // namespace diorama
