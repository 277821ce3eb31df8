// The contacts of one body with all that is fixed, as manifolds for Bullet's solver.
//
// They are made here rather than by Bullet because each body meets its own version of the room, cut open
// at the gates that it is in, and because Bullet keeps only four points for a whole mesh, which is what
// lets stacks leak out of rooms with thin walls.
#pragma once

#include "techniques/contacts/triangle_contacts.h"
#include "world/physics/manifolds.h"
#include "world/physics/rigid_body.h"
#include "world/space.h"

namespace diorama {

class FixedContacts {
public:
    struct Scratch : Manifolds::Scratch {
        Surroundings surroundings;
    };

    FixedContacts(btDispatcher& dispatcher, const RigidBody& rigid);

    void update(const Body& body, const SceneGraph& graph, const Space& space, float dt, Scratch& scratch);
    /// The deepest overlap that the last update found.
    float depth() const { return depth_; }

private:
    void find_contacts(const Body& body, const Space& space, float dt, Scratch& scratch) const;

    const RigidBody& rigid_;
    btRigidBody still_;     ///< Stands for whatever does not move,
    btRigidBody platform_;  ///< and this for a moving platform.
    Manifolds manifolds_;
    float depth_ = 0;
};

}  // namespace diorama
