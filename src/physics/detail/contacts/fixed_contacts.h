// Finds a body's contacts with fixed geometry.
//
// Bullet is not used, for two reasons. Each body sees its own version of the room, cut open at the gates that
// it is in. Bullet also keeps only four points for a whole mesh, which lets stacks leak through thin walls.
#pragma once

#include "physics/detail/contacts/contact_list.h"
#include "physics/fixed_world.h"

namespace diorama {

/// Query options for the fixed geometry that a body collides with, through the gates that are open to it.
QueryOptions fixed_things_for(const RigidBody& rigid, bool in_opening);

/// Keeps no state between calls except scratch buffers.
class FixedContacts {
public:
    FixedContacts(const Space& space, const FixedWorld& world) : space_(space), world_(world) {}

    /// Adds the contacts of a body that is about to move for `seconds`, and sets its `clearance`.
    void find(const Proxy& real, float seconds, ContactList& list);

private:
    void find_points(RigidBody& rigid, float seconds);

    const Space& space_;
    const FixedWorld& world_;
    Surroundings nearby_;
    std::vector<Contact> found_;
};

}  // namespace diorama
