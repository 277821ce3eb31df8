// The camera that looks at the room and the game camera from outside.
#pragma once

#include "sim/simulation.h"
#include "techniques/camera/orbit_camera.h"

namespace diorama {

Lens observer_lens(const OrbitCamera& view, float aspect);

/// From above one corner, with the whole of the shown storey in view.
OrbitCamera home_view(const Simulation& simulation, float aspect);

}  // namespace diorama
