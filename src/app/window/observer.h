// The camera that looks at the room and the game camera from outside, and picking through it.
#pragma once

#include "sim/simulation.h"
#include "techniques/camera/orbit_camera.h"

namespace diorama {

Lens observer_lens(const OrbitCamera& view, float aspect);

/// From above one corner, with the whole of the shown storey in view.
OrbitCamera home_view(const Simulation& simulation, float aspect);

/// The same ray, begun past what a frame leaves out, so that it meets what is seen: past the ceiling and
/// near walls of a doll's house, and past what is faded or cut open in front of the character.
Ray past_unseen(const Simulation& simulation, Ray ray, const Frame& frame);

}  // namespace diorama
