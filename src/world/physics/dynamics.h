// Steps the bodies, with Bullet for finding pairs, for islands and sleep, and for the solver.
#pragma once

#include "world/physics/box_pairs.h"
#include "world/physics/clone_solver.h"
#include "world/physics/fixed_contacts.h"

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
    void step(std::vector<Crossing>& crossings);

private:
    struct Mover {
        Mover(btDiscreteDynamicsWorld& world, Body& moved, const Object& root)
            : body(moved), rigid(world, moved, root), contacts(*world.getDispatcher(), rigid) {}

        Body& body;
        RigidBody rigid;
        FixedContacts contacts;
        Pose start;  ///< Of the substep.
        bool capped = false;
        bool blocked = false;  ///< Something fixed stopped its centre in the last substep.
    };

    /// Drops the contacts of those parts of a body or a clone that are really somewhere else.
    struct GatedWorld : btDiscreteDynamicsWorld {
        using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;
        void performDiscreteCollisionDetection() override;
    };

    void note_entered_gates(RigidBody& rigid, const Obb& box, float reach);
    void begin_substep(Mover& mover, float dt);
    float free_share(const Mover& mover, vec3 step);
    void end_substep(Mover& mover, std::vector<Crossing>& crossings);
    void cross(Mover& mover, const Pose& map, std::vector<Crossing>& crossings) const;
    void finish_placing(Mover& mover, std::vector<Crossing>& crossings) const;

    const SceneGraph& graph_;
    const Space& space_;
    const PhysicsSettings& settings_;
    float gravity_ = 0;

    BoxPairs box_pairs_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    CloneSolver solver_;
    GatedWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};

    std::map<ObjectId, Mover> movers_;
    std::map<ObjectId, RigidBody> characters_;
    FixedContacts::Scratch scratch_;
    std::vector<const Gate*> entered_;
};

}  // namespace diorama
