// What the bodies and the portals are tuned by.
//
//     const PhysicsSettings moon{.gravity = 1.62F};
#pragma once

#include "techniques/portal/space.h"

namespace diorama {

struct PhysicsSettings {
    float gravity = 9.81F;
    int substeps = 4;
    int solver_iterations = 10;
    float max_gate_speed = 50;  ///< Caps what has passed through a gate.
    int view_depth = 6;         ///< How many gates deep a camera sees.
    GateRemedies remedies;
};

}  // namespace diorama
