#pragma once

#include "editor/undo/step.h"

namespace diorama {

/// Makes the step's changes to objects and to the start in a world that has been played. What the step does
/// not change stays where play has taken it, and an object that is not there is passed over. `level` is as it
/// was before the step. `played` has where to put an object instead of at its starting place.
void apply_to_world(const Step& step, const std::map<std::string, PlayedState>& played, const Level& level,
                    World& world);

}  // namespace diorama
