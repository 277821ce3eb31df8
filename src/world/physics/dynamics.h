// Steps the bodies, with Bullet for finding pairs, and for islands and sleep.
#pragma once

#include "world/physics/convex_pairs.h"
#include "world/physics/fast_pairs.h"
#include "world/physics/fixed_contacts.h"
#include "world/physics/island_solver.h"

namespace diorama {

class Dynamics {
public:
    struct Crossing {
        ObjectId root;
        Pose map;
    };

    Dynamics(const SceneGraph& graph, const Space& space, const PhysicsSettings& settings);

    /// `body` must stay where it is until it is removed.
    void add(Body& body);
    /// Adds a character, or follows its move.
    void update_character(const Object& character);
    void remove(ObjectId id);
    RigidBody& operator[](ObjectId root) { return movers_.at(root).rigid; }
    /// Ends the speed cap that it has had since it passed a gate.
    void uncap(ObjectId root) { movers_.at(root).capped = false; }
    void wake_all();

    /// One tick. Updates each body's `frame`, and appends the gates that were crossed, in order.
    /// Before each substep but the first, `advance` is told what fraction of the tick has passed.
    void step(std::vector<Crossing>& crossings, const std::function<void(float)>& advance);

private:
    struct Mover {
        Mover(btDiscreteDynamicsWorld& world, Body& moved)
            : body(moved), rigid(world, moved), contacts(*world.getDispatcher(), rigid) {}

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

    const SceneGraph& graph_;
    const Space& space_;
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
