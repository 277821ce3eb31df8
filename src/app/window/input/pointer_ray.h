#pragma once

#include "sim/simulation.h"

namespace diorama {

/// Moves a picking ray's origin past geometry that the frame hides, so that the ray hits what the user sees.
/// It skips the ceiling and near walls of a cutaway view, and occluders that are faded or cut open.
Ray past_unseen(const Simulation& simulation, Ray ray, const Frame& frame);

}  // namespace diorama
