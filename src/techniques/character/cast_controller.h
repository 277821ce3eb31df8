// The character controller of controller.h for an engine that offers only raycasts, shape casts and overlaps,
// with no access to triangles.
//
// Each hit becomes a small triangle at the contact point, so the same collide-and-slide code runs. Moving
// platforms carry and push the character, but do not stop for it. Conventions are those of geometry/pose.h.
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
