#pragma once

#include "sim/simulation.h"

namespace diorama {

/// The fraction of the character that the game camera shows, from 0 to 1, counted in pixels. What is off the
/// screen is not shown, and what is behind something see-through counts by what that lets through.
/// Views through gates are not counted.
Result<float> hero_in_sight(const Simulation& simulation);

}  // namespace diorama
