// Continuous collision detection (CCD) of a body against fixed geometry, through gates.
#pragma once

#include "physics/detail/contacts/fixed_contacts.h"

namespace diorama {

/// Lowers the body's `Motion::stop` to its first impact, and returns the path of its centre up to there. The
/// centre never crosses a triangle, so no speed or pressure can push a body out of a closed room. Returns no
/// path for a short move that crosses no gate.
///
/// `nearby` is a scratch buffer.
std::optional<Trace> sweep_against_fixed(const Space& space, const FixedWorld& world, float dt,
                                         RigidBody& rigid, Surroundings& nearby);

}  // namespace diorama
