// Settings for rigid bodies and portals.
//
//     const PhysicsSettings moon{.gravity = 1.62F};
#pragma once

#include "techniques/portal/space.h"

namespace diorama {

struct PhysicsSettings {
    float gravity = 9.81F;
    int substeps = 4;
    int solver_iterations = 10;
    float max_gate_speed = 50;  ///< Speed limit after passing through a gate, in m/s.
    int view_depth = 6;         ///< The maximum recursion depth of portal views.
    GateRemedies remedies;
};

}  // namespace diorama
