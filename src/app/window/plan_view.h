// The observer as a plan: straight down, without perspective, and with the room frame's -Z at the top.
#pragma once

#include "sim/simulation.h"
#include "techniques/camera/orbit_camera.h"

namespace diorama {

/// Shows the whole storey. Its pivot is the middle of the plan, and its distance sets the scale.
OrbitCamera plan_home(const Simulation& simulation, float aspect);

Camera plan_camera(const Simulation& simulation, const OrbitCamera& view, float aspect);

}  // namespace diorama
