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
        Pose map;
    };

    /// All three must outlive it.
    Dynamics(const Space& space, const FixedWorld& fixed, const PhysicsSettings& settings);

    /// `body` must stay where it is until it is removed. Ids are the caller's, and set the order of the work.
    void add(ObjectId id, Body& body);
    /// Adds an immovable upright capsule that fills a box, or follows its move.
    void set_character(ObjectId id, const Obb& box);
    void set_passes_gates(ObjectId character, bool passes) {
        characters_.at(character).passes_gates = passes;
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

    /// Updates each body's `frame`, and appends the gates that were crossed, in order.
    /// Before each substep but the first, `move_platforms` is told what fraction of the step has passed.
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
        bool capped = false;
        bool blocked = false;  ///< Something fixed stopped its centre in the last substep.
    };
    struct Standing {
        Standing(btDiscreteDynamicsWorld& world, const Body& body) : rigid(world, body) {}

        RigidBody rigid;
        Motion motion;
        bool passes_gates = true;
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
    void cross(Mover& mover, const Pose& map, std::vector<Crossing>& crossings) const;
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
    FastPairs fast_pairs_;
    std::vector<FastPairs::Traveller> travellers_;
};

}  // namespace diorama
