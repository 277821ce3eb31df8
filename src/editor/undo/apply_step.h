#pragma once

#include "editor/undo/step.h"

namespace diorama {

/// Applies a step's changes to the objects and the spawn point of a world in play. Anything that the step
/// does not change keeps its played state, and missing objects are skipped. `level` is the level before the
/// step. `played` gives positions to use instead of the objects' starting positions.
void apply_to_world(const Step& step, const std::map<std::string, PlayedState>& played, const Level& level,
                    World& world);

}  // namespace diorama
