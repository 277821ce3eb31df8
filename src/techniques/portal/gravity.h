// Gravity for a body that is partway through a gate, where the two sides may pull in different directions.
//
// Vectors are in world space on the entry's side, in metres and seconds. World gravity must be the same at
// both ends, for example (0, -9.81, 0).
//
//     const GatePull pull = pull_in_gate(gate, box, velocity, gravity, dt);
//     velocity += pull.gravity * dt;
//     if (pull.trapped) velocity *= damping;
#pragma once

#include "techniques/portal/gate.h"

namespace diorama {

struct GatePull {
    vec3 gravity{0};
    /// True if both sides pull the body back into the gate and it is too slow to escape, as between two floor
    /// portals. Damp it, or it will bob forever.
    bool trapped = false;
};

/// `box` must be centred on the body's centre of mass, in front of the gate's entry.
GatePull pull_in_gate(const Gate& gate, const Obb& box, vec3 velocity, vec3 gravity, float dt);

}  // namespace diorama
