// What is behind dynamics.h: it steps the bodies, with Bullet for finding pairs, and for islands and sleep.
#pragma once

#include <map>

#include "physics/bullet_math.h"
#include "physics/detail/contacts/convex_pairs.h"
#include "physics/detail/contacts/fixed_contacts.h"
#include "physics/detail/continuous/fast_pairs.h"
#include "physics/detail/solver/island_solver.h"
#include "physics/dynamics.h"

namespace diorama {

class Stepper {
public:
    Stepper(const Space& space, const FixedWorld& fixed, const PhysicsSettings& settings);

    void add(ObjectId id, Body& body);
    void set_character(ObjectId id, const Obb& box);
    void set_gate_pass(ObjectId character, const std::optional<GatePass>& pass) {
        characters_.at(character).pass = pass;
    }
    void remove(ObjectId id);
    RigidBody& rigid(ObjectId id) { return movers_.at(id).rigid; }
    void set_velocity(ObjectId id, vec3 velocity, vec3 spin);
    void wake_all();
    void step(float seconds, std::vector<BodyCrossing>& crossings,
              const std::function<void(float)>& after_substep);

private:
    struct Mover {
        Mover(btDiscreteDynamicsWorld& world, ObjectId moved_id, Body& moved)
            : id(moved_id), body(moved), rigid(world, moved), contacts(*world.getDispatcher(), rigid) {}

        ObjectId id;
        Body& body;
        RigidBody rigid;
        FixedContacts contacts;
        Motion motion;              ///< In the present substep,
        std::optional<Trace> path;  ///< and that of its centre, where it had to be swept.
        vec3 came_from{0};          ///< Its centre as the substep began, or as it last left a gate.
        bool capped = false;
        bool blocked = false;  ///< Something fixed stopped its centre in the last substep.
    };
    struct Standing {
        Standing(btDiscreteDynamicsWorld& world, const Body& body) : rigid(world, body) {}

        RigidBody rigid;
        Motion motion;
        std::optional<GatePass> pass = GatePass();
    };

    /// Bullet's step without its integration, which drains a tumble and lets fast bodies pass each other.
    struct VelocityWorld : btDiscreteDynamicsWorld {
        using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;
        void solve_velocities(float dt);
    };

    std::span<const Gate> gates_for(bool passes) const {
        return passes ? space_.gates() : std::span<const Gate>();
    }
    void substep(float dt, std::vector<BodyCrossing>& crossings);
    void find_contacts(Mover& mover, float dt);
    void plan_motion(Mover& mover, float dt);
    void move(Mover& mover, float dt, std::vector<BodyCrossing>& crossings) const;
    void follow_path(Mover& mover, std::vector<BodyCrossing>& crossings) const;
    void cross_moved_gates(std::vector<BodyCrossing>& crossings);
    void cross(Mover& mover, const SpaceMap& map, std::vector<BodyCrossing>& crossings) const;
    void finish_placing(Mover& mover, std::vector<BodyCrossing>& crossings) const;

    const Space& space_;
    const FixedWorld& fixed_;
    const PhysicsSettings& settings_;
    float gravity_ = 0;

    ConvexPairs convex_pairs_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    IslandSolver solver_;
    VelocityWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};

    std::map<ObjectId, Mover> movers_;
    std::map<ObjectId, Standing> characters_;
    FixedContacts::Scratch scratch_;
    std::vector<Gate> gates_before_;  ///< As the substep began. Empty while none moves.
    FastPairs fast_pairs_;
    std::vector<FastPairs::Traveller> travellers_;
};

}  // namespace diorama
