#pragma once

#include "sim/simulation.h"

namespace diorama {

/// The same ray, begun past what a frame leaves out, so that it meets what is seen: past the ceiling and
/// near walls of a doll's house, and past what is faded or cut open in front of the character.
Ray past_unseen(const Simulation& simulation, Ray ray, const Frame& frame);

}  // namespace diorama
