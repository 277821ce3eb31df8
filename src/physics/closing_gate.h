// Depenetration: where a body goes when the gate that it is partway through closes.
//
//     if (body.is_in(gate)) body.frame = way_out_of(space, level, body, gate) * body.frame;
#pragma once

#include "physics/body.h"
#include "techniques/portal/space.h"

namespace diorama {

/// The move to a place where it is clear of all that is fixed: straight out on the side of its centre,
/// else on the other side, else the nearest beside those. If it fits nowhere, where it overlaps least.
SpaceMap way_out_of(const Space& space, const Colliders& colliders, const Body& body, const Gate& gate);

}  // namespace diorama
