// Steps the bodies, with Bullet for finding pairs, and for islands and sleep.
#pragma once

#include <map>

#include "physics/bullet_math.h"
#include "physics/contacts/convex_pairs.h"
#include "physics/contacts/fixed_contacts.h"
#include "physics/continuous/fast_pairs.h"
#include "physics/settings.h"
#include "physics/solver/island_solver.h"

namespace diorama {

class Dynamics {
public:
    struct Crossing {
        ObjectId body;
        SpaceMap map;
    };

    /// All three must outlive it.
    Dynamics(const Space& space, const FixedWorld& fixed, const PhysicsSettings& settings);

    /// `body` must stay where it is until it is removed. Ids are the caller's, and set the order of the work.
    void add(ObjectId id, Body& body);
    /// Adds an immovable upright capsule that fills a box, or follows its move and its size.
    void set_character(ObjectId id, const Obb& box);
    /// Unset: it passes none.
    void set_gate_pass(ObjectId character, const std::optional<GatePass>& pass) {
        characters_.at(character).pass = pass;
    }
    void remove(ObjectId id);

    /// Of its centre of mass, and in radians a second.
    std::pair<vec3, vec3> velocity_and_spin(ObjectId id) const;
    /// Also wakes it, and ends the speed cap that it has had since it passed a gate.
    void set_velocity(ObjectId id, vec3 velocity, vec3 spin);
    /// In newton seconds, at `arm` from its centre of mass.
    void push(ObjectId id, vec3 impulse, vec3 arm) {
        movers_.at(id).rigid.bullet().applyImpulse(to_bullet(impulse), to_bullet(arm));
    }
    void set_carried(ObjectId id, bool carried) { movers_.at(id).rigid.set_carried(carried); }
    void wake(ObjectId id) { movers_.at(id).rigid.bullet().activate(); }
    void wake_all();

    /// Updates each body's `frame`, scales those that gates scale, and appends the gates that were crossed,
    /// in order. After each substep `move_platforms` is told what fraction of the step has passed, and moves
    /// the portals on them too.
    void step(float seconds, std::vector<Crossing>& crossings,
              const std::function<void(float)>& move_platforms);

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
    void substep(float dt, std::vector<Crossing>& crossings);
    void find_contacts(Mover& mover, float dt);
    void plan_motion(Mover& mover, float dt);
    void move(Mover& mover, float dt, std::vector<Crossing>& crossings) const;
    void follow_path(Mover& mover, std::vector<Crossing>& crossings) const;
    void cross_moved_gates(std::vector<Crossing>& crossings);
    void cross(Mover& mover, const SpaceMap& map, std::vector<Crossing>& crossings) const;
    void finish_placing(Mover& mover, std::vector<Crossing>& crossings) const;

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
