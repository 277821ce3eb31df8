// Gravity for a body that is partway through a gate, where each side pulls its own way.
//
// Vectors are in the world on the entry's side, in metres and seconds. Gravity is the same at both ends, such
// as (0, -9.81, 0).
//
//     const GatePull pull = pull_in_gate(gate, box, velocity, gravity, dt);
//     velocity += pull.gravity * dt;
//     if (pull.trapped) velocity *= damping;
#pragma once

#include "techniques/portal/gate.h"

namespace diorama {

struct GatePull {
    vec3 gravity{0};
    /// Both sides pull it back into the gate and it is too slow to get clear, as between two floor
    /// portals. Undamped, it would bob there for ever.
    bool trapped = false;
};

/// `box` is in front of the gate's entry, with its centre at the centre of mass.
GatePull pull_in_gate(const Gate& gate, const Obb& box, vec3 velocity, vec3 gravity, float dt);

}  // namespace diorama
