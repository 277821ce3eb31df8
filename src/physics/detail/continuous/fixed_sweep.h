// Continuous collision of a body with all that is fixed, through gates.
#pragma once

#include "physics/detail/contacts/fixed_contacts.h"

namespace diorama {

/// Lowers the `stop` of the body's motion to where it meets something, and gives the path of its centre up to
/// there. The centre never crosses a triangle, so no body can leave a closed room, however fast it is or
/// however hard it is pressed. No path is needed, or given, for a short step that passes no gate.
///
/// `nearby` is a scratch buffer.
std::optional<Trace> sweep_against_fixed(const Space& space, const FixedWorld& world, float dt,
                                         RigidBody& rigid, Surroundings& nearby);

}  // namespace diorama
