// The implementation of dynamics.h: owns the bodies' state and runs the stages of each substep.
#pragma once

#include <map>

#include "physics/detail/contacts/convex_pairs.h"
#include "physics/detail/contacts/fixed_contacts.h"
#include "physics/detail/continuous/fast_pairs.h"
#include "physics/detail/sleep.h"
#include "physics/detail/solver/common_scale.h"
#include "physics/dynamics.h"

namespace diorama {

class BodyStepper {
public:
    BodyStepper(const Space& space, const FixedWorld& fixed, const PhysicsSettings& settings)
        : space_(space), fixed_(fixed), settings_(settings) {}

    void add(ObjectId id, Body& body);
    void set_character(ObjectId id, const Obb& box);
    void set_gate_pass(ObjectId character, const std::optional<GatePass>& pass);
    void remove(ObjectId id);
    RigidBody& rigid(ObjectId id) { return all_[places_.at(id)]; }
    void wake_all();
    void step(float seconds, std::vector<BodyCrossing>& crossings,
              const std::function<void(float)>& after_substep);

    DynamicsSnapshot save() const;
    void restore(const DynamicsSnapshot& snapshot);

private:
    std::span<const Gate> gates_for(const RigidBody& rigid) const {
        return rigid.passes_gates ? space_.gates() : std::span<const Gate>();
    }
    /// `movers` and `characters` are valid only after `sort_all`.
    std::span<RigidBody> movers() { return std::span(all_).first(all_.size() - characters_.size()); }
    std::span<RigidBody> characters() { return std::span(all_).last(characters_.size()); }
    void sort_all();
    void substep(float dt, std::vector<BodyCrossing>& crossings);
    void enter_gates(RigidBody& rigid, float dt);
    bool find_pairs(float dt);
    void find_contacts(float dt);
    void solve_velocities(float dt);
    bool plan_motions(float dt);
    std::optional<Trace> plan_motion(RigidBody& rigid, float dt);
    void move(RigidBody& rigid, const Trace* path, float dt, std::vector<BodyCrossing>& crossings);
    void follow_path(RigidBody& rigid, const Trace& path, std::vector<BodyCrossing>& crossings);
    void cross_moved_gates(std::vector<BodyCrossing>& crossings);
    void cross(RigidBody& rigid, const SpaceMap& map, std::vector<BodyCrossing>& crossings);
    void finish_placing(RigidBody& rigid, std::vector<BodyCrossing>& crossings);

    const Space& space_;
    const FixedWorld& fixed_;
    const PhysicsSettings& settings_;

    // The state that a snapshot saves.
    std::vector<RigidBody> all_;
    std::map<ObjectId, Body> characters_;
    ContactList contacts_;
    float gravity_ = 0;
    std::uint32_t last_serial_ = 0;

    // Caches and scratch. No result depends on their contents at the start of a step.
    std::map<ObjectId, std::size_t> places_;  ///< Indices into `all_`.
    bool is_sorted_ = true;
    Broadphase broadphase_;
    Proxies proxies_;
    SleepIslands islands_;
    FixedContacts fixed_contacts_{space_, fixed_};
    ConvexPairs convex_pairs_;
    std::vector<SolverBody> solver_bodies_;
    ContactSolver solver_;
    CommonScale common_scale_;
    Surroundings swept_;
    std::vector<std::pair<const RigidBody*, Trace>> paths_;  ///< Paths of the centres that were swept.
    FastPairs fast_pairs_;
    std::vector<Gate> gates_before_;  ///< The gates at the start of the substep. Empty if none moves.
};

}  // namespace diorama
