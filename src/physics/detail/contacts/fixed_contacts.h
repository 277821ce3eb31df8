// The contacts of one body with all that is fixed, as Bullet's manifolds.
//
// They are made here rather than by Bullet because each body meets its own version of the room, cut open
// at the gates that it is in, and because Bullet keeps only four points for a whole mesh, which is what
// lets stacks leak out of rooms with thin walls.
#pragma once

#include "physics/detail/contacts/manifolds.h"
#include "physics/detail/contacts/triangle_contacts.h"
#include "physics/detail/rigid_body.h"
#include "physics/fixed_world.h"
#include "techniques/portal/space.h"

namespace diorama {

/// A summary of a body's contacts with fixed geometry, from the last update.
struct Clearance {
    float depth = 0;  ///< Of the deepest overlap.
    bool touching = false;
    bool in_opening = false;
    float free_reach = 0;  ///< Nothing is within this distance of its box.
};

class FixedContacts {
public:
    struct Scratch : Manifolds::Scratch {
        Surroundings surroundings;
    };

    FixedContacts(btDispatcher& dispatcher, const RigidBody& rigid);

    void update(const Body& body, const Space& space, const FixedWorld& world, float dt, Scratch& scratch);
    void forget() { manifolds_.clear(); }
    const Clearance& clearance() const { return clearance_; }

private:
    void find_contacts(const Body& body, const Space& space, const FixedWorld& world, float dt,
                       Scratch& scratch);

    const RigidBody& rigid_;
    btRigidBody fixed_;  ///< Stands for all that is fixed.
    Manifolds manifolds_;
    Clearance clearance_;
};

}  // namespace diorama
