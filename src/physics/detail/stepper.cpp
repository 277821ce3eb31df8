#include "physics/detail/stepper.h"

#include <algorithm>
#include <cassert>

#include "physics/bullet_math.h"
#include "physics/detail/continuous/fixed_sweep.h"
#include "physics/detail/free_rotation.h"
#include "techniques/portal/cut.h"
#include "techniques/portal/gravity.h"

namespace diorama {
namespace {

constexpr float sleep_speed = 0.01F;
constexpr float sleep_spin = 0.05F;
constexpr float trapped_damping_per_second = 4;
// Beyond this a step leaves the range in which floats can place a body at all.
constexpr float fastest_speed = 1e4F;
constexpr float fastest_spin = 1e4F;
// With swept crossing off, a body is noticed only if a step leaves it this little behind the plane.
constexpr float trigger_depth = 0.04F;

/// Masses or sizes that differ by many powers of ten can take the solver out of the range of floats.
bool has_blown_up(const RigidBody& rigid) {
    const auto [shift, turn] = rigid.depenetration;
    return !(glm::length(shift) + glm::length(turn) + glm::length(rigid.velocity()) +
                 glm::length(rigid.spin()) <
             1e9F);
}

bool is_asleep(const RigidBody& rigid) {
    return rigid.bullet().getActivationState() == ISLAND_SLEEPING;
}

Obb box_of_capsule(const Obb& box) {
    return {{}, {box.half_size.x, std::max(box.half_size.y, box.half_size.x), box.half_size.z}};
}

Body body_of_character(const Obb& box) {
    const Convex capsule{box_of_capsule(box), true};
    return {.frame = box.pose, .pieces = {{capsule, 0.25F, 0}}, .local_box = capsule.box, .mass = 0};
}

}  // namespace

void Stepper::VelocityWorld::solve_velocities(float dt) {
    performDiscreteCollisionDetection();
    calculateSimulationIslands();
    getSolverInfo().m_timeStep = dt;
    solveConstraints(getSolverInfo());
    updateActivationState(dt);
}

Stepper::Stepper(const Space& space, const FixedWorld& fixed, const PhysicsSettings& settings)
    : space_(space), fixed_(fixed), settings_(settings) {
    convex_pairs_.register_with(dispatcher_);
    world_.getDispatchInfo().m_useContinuous = false;
    // All islands in one call. The solver parts them again by their contacts, which is finer than by bounds.
    world_.getSolverInfo().m_minimumSolverBatchSize = std::numeric_limits<int>::max();
}

void Stepper::add(ObjectId id, Body& body) {
    assert(!movers_.contains(id) && body.mass > 0);
    movers_.try_emplace(id, world_, id, body);
}

void Stepper::set_character(ObjectId id, const Obb& box) {
    assert(box.half_size.x > 0);
    const auto known = characters_.find(id);
    if (known != characters_.end() && known->second.rigid.shape().pieces().front().box != box_of_capsule(box))
        characters_.erase(known);
    if (!characters_.contains(id)) characters_.try_emplace(id, world_, body_of_character(box));
    characters_.at(id).rigid.set_frame(box.pose);
}

void Stepper::set_velocity(ObjectId id, vec3 velocity, vec3 spin) {
    Mover& mover = movers_.at(id);
    mover.rigid.set_velocity(velocity, spin);
    mover.capped = false;
    mover.rigid.bullet().activate();
}

void Stepper::remove(ObjectId id) {
    movers_.erase(id);
    characters_.erase(id);
}

void Stepper::wake_all() {
    for (auto& [id, mover] : movers_) mover.rigid.bullet().activate();
}

void Stepper::find_contacts(Mover& mover, float dt) {
    RigidBody& rigid = mover.rigid;
    Body& body = mover.body;
    const float seconds = dt + rigid.lag;
    const std::span<const Gate> gates = gates_for(body.passes_gates);
    mover.came_from = rigid.frame().position;
    if (!gates.empty())
        note_side(body.pass, gates, rigid.frame() * body.box_about_center(), rigid.velocity(), seconds);
    rigid.find_entered(gates, body.pass, seconds, 0.01F);
    if (std::ranges::any_of(rigid.entered(), &Gate::moves)) rigid.bullet().activate();

    vec3 gravity(0, -gravity_, 0);
    for (const Gate& gate : rigid.entered()) {
        const GatePull pull =
            pull_in_gate(gate, rigid.frame() * body.box_about_center(), rigid.velocity(), gravity, dt);
        gravity = pull.gravity;
        const float kept = std::exp(-trapped_damping_per_second * dt);
        if (pull.trapped) rigid.set_velocity(rigid.velocity() * kept, rigid.spin() * kept);
    }
    rigid.bullet().setGravity(to_bullet(gravity));
    // Without gravity nothing rests on anything, and the slowest drift has to go on.
    rigid.bullet().setSleepingThresholds(gravity_ == 0 ? 0 : sleep_speed, sleep_spin);
    rigid.update_clones(settings_.remedies.clones);
    if (rigid.bullet().isActive()) mover.contacts.update(body, space_, fixed_, seconds, scratch_);
}

/// From the solved velocities, as far as nothing fixed is in the way.
void Stepper::plan_motion(Mover& mover, float dt) {
    RigidBody& rigid = mover.rigid;
    const Body& body = mover.body;
    mover.motion = {rigid.frame()};
    mover.path.reset();
    if (is_asleep(rigid)) return;
    if (has_blown_up(rigid)) {
        rigid.set_velocity(vec3(0), vec3(0));
        rigid.depenetration = {vec3(0), vec3(0)};
        rigid.forget_contacts();
        mover.contacts.forget();
        return;
    }
    rigid.set_velocity(no_longer_than(rigid.velocity(), fastest_speed),
                       no_longer_than(rigid.spin(), fastest_spin));
    const auto [shift, turn] = rigid.depenetration;
    const vec3 step = mover.motion.displacement = rigid.velocity() * (dt + rigid.lag) + shift;
    mover.motion.turn = rigid.spin() * (dt + rigid.lag) + turn;

    const vec3 start = rigid.frame().position;
    const auto gates = gates_for(body.passes_gates);
    const auto first = first_crossing(gates, start, start + step, body.pass);
    if (first && !settings_.remedies.swept_crossing) {
        const Gate& gate = gates[first->gate];
        if (gate.entry.plane().distance(start + step) <= -trigger_depth) return;
        const vec3 beyond = gate.map.point(start);
        mover.path = {
            .segments = {{start, start}, {beyond, gate.map.point(start + step), gate.map, gate.entry_id}}};
    } else {
        mover.path = sweep_against_fixed(space_, fixed_, dt, body, mover.contacts.clearance(), mover.motion,
                                         scratch_.surroundings);
    }
}

void Stepper::move(Mover& mover, float dt, std::vector<BodyCrossing>& crossings) const {
    RigidBody& rigid = mover.rigid;
    if (is_asleep(rigid)) return;
    const Motion& motion = mover.motion;
    const float seconds = dt + rigid.lag;
    // A body that stays blocked still gets its whole rotation, which may free it.
    const float turned = mover.blocked ? 1 : motion.stop;
    rigid.lag = std::min(seconds * (1 - turned), dt);
    const auto [rotation, spin] =
        rotate_freely(motion.start.rotation, rigid.spin(), mover.body.inertia, seconds * turned);
    rigid.set_frame({motion.start.position + motion.displacement * motion.stop,
                     rotated(rotation, rigid.depenetration.second * turned)});
    rigid.set_velocity(rigid.velocity(), spin);
    if (mover.path) {
        follow_path(mover, crossings);
    } else {
        mover.blocked = false;
    }
    if (mover.capped)
        rigid.set_velocity(no_longer_than(rigid.velocity(), settings_.max_gate_speed), rigid.spin());
}

void Stepper::substep(float dt, std::vector<BodyCrossing>& crossings) {
    for (auto& [id, mover] : movers_) find_contacts(mover, dt);
    world_.solve_velocities(dt);

    travellers_.clear();
    for (auto& [id, mover] : movers_) {
        plan_motion(mover, dt);
        travellers_.push_back(
            {&mover.rigid, &mover.motion, gates_for(mover.body.passes_gates), mover.body.pass});
    }
    for (auto& [id, character] : characters_) {
        character.motion = {character.rigid.frame()};
        travellers_.push_back({&character.rigid, &character.motion, gates_for(character.pass.has_value()),
                               character.pass.value_or(GatePass())});
    }
    fast_pairs_.stop_at_impacts(travellers_, settings_.remedies.clones, dt);
    for (auto& [id, mover] : movers_) move(mover, dt, crossings);
}

/// A command may have put a body more than halfway through a gate.
void Stepper::finish_placing(Mover& mover, std::vector<BodyCrossing>& crossings) const {
    for (const Gate& gate : space_.gates()) {
        if (!mover.body.is_in(gate) || gate.entry.plane().distance(mover.body.frame.position) >= 0) continue;
        cross(mover, gate.map, crossings);
        break;
    }
    mover.body.just_placed = false;
}

void Stepper::step(float seconds, std::vector<BodyCrossing>& crossings,
                   const std::function<void(float)>& after_substep) {
    assert(seconds > 0 && settings_.substeps > 0);
    if (std::exchange(gravity_, settings_.gravity) != settings_.gravity) wake_all();
    world_.getSolverInfo().m_numIterations = settings_.solver_iterations;
    for (auto& [id, character] : characters_) {
        character.rigid.find_entered(gates_for(character.pass.has_value()),
                                     character.pass.value_or(GatePass()), 0, 0);
        character.rigid.update_clones(settings_.remedies.clones);
    }
    for (auto& [id, mover] : movers_) {
        if (mover.body.just_placed) finish_placing(mover, crossings);
    }

    const float dt = seconds / static_cast<float>(settings_.substeps);
    for (int i = 0; i < settings_.substeps && !movers_.empty(); ++i) {
        const std::span<const Gate> gates = space_.gates();
        gates_before_.clear();
        if (std::ranges::any_of(gates, &Gate::moves)) gates_before_.assign(gates.begin(), gates.end());
        substep(dt, crossings);
        if (after_substep) after_substep(static_cast<float>(i + 1) / static_cast<float>(settings_.substeps));
        if (!gates_before_.empty()) cross_moved_gates(crossings);
    }
    for (auto& [id, mover] : movers_) mover.body.frame = mover.rigid.frame();
}

}  // namespace diorama
