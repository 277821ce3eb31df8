// The camera that looks at the room and the game camera from outside.
#pragma once

#include "sim/simulation.h"
#include "techniques/camera/orbit_camera.h"

namespace diorama {

Lens observer_lens(const OrbitCamera& view, float aspect);

/// Around the shown storey, with a margin, along the room frame.
Obb home_box(const Simulation& simulation);

/// From above one corner, with the whole of the shown storey in view.
OrbitCamera home_view(const Simulation& simulation, float aspect);

}  // namespace diorama
