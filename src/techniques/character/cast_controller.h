// The controller of controller.h on casts alone, for an engine that answers with hits and not with triangles.
//
// Each hit becomes a small triangle that touches the capsule where the hit did, so the same mover runs.
// Platforms carry and nudge the character, but do not wait for it. Conventions are those of geometry/pose.h.
//
//     teleport_controller(settings, state, {}, {.feet = spawn}, casts);
//     step_controller(settings, state, {.move = stick, .jump = pressed}, seconds, casts);
#pragma once

#include "techniques/character/controller.h"
#include "techniques/geometry/casts.h"

namespace diorama {

ControllerEvents step_controller(const ControllerSettings& settings, ControllerState& state,
                                 const ControllerInput& input, float seconds, const Casts& casts);
ControllerEvents teleport_controller(const ControllerSettings& settings, ControllerState& state,
                                     const ControllerInput& input, const Destination& destination,
                                     const Casts& casts);

}  // namespace diorama
