// The contacts of a body with all that is fixed.
//
// They are made here rather than by Bullet because each body meets its own version of the room, cut open
// at the gates that it is in, and because Bullet keeps only four points for a whole mesh, which is what
// lets stacks leak out of rooms with thin walls.
#pragma once

#include "physics/detail/contacts/contact_list.h"
#include "physics/fixed_world.h"

namespace diorama {

/// Asks for the fixed things that a body collides with, through the gates that it passes.
QueryOptions fixed_things_for(const RigidBody& rigid, bool in_opening);

/// Keeps no state between calls but its scratch buffers.
class FixedContacts {
public:
    FixedContacts(const Space& space, const FixedWorld& world) : space_(space), world_(world) {}

    /// Also sets the body's `clearance`. It is about to move for `seconds`.
    void find(const Proxy& real, float seconds, ContactList& list);

private:
    void find_points(RigidBody& rigid, float seconds);

    const Space& space_;
    const FixedWorld& world_;
    Surroundings nearby_;
    std::vector<Contact> found_;
};

}  // namespace diorama
