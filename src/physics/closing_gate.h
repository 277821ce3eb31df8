// Depenetration for a body that is partway through a gate when the gate closes.
//
//     if (body.is_in(gate)) body.frame = way_out_of(space, level, body, gate) * body.frame;
#pragma once

#include "physics/body.h"
#include "techniques/portal/space.h"

namespace diorama {

/// The move that takes the body clear of all static geometry. It tries straight out on the side of the body's
/// centre, then the other side, then nearby positions. If none is free, it picks the least overlap.
SpaceMap way_out_of(const Space& space, const Colliders& colliders, const Body& body, const Gate& gate);

}  // namespace diorama
