// Aims the observer at the diagram of a visibility example.
#pragma once

#include "core/orbit_camera.h"
#include "ui/window_state.h"

namespace diorama {

/// The view that shows the whole diagram beside the game camera's inset, with room for the labels. The view
/// is orthographic, and half its height is `slope` times its distance. Nothing if there is no such diagram.
std::optional<OrbitCamera> frame_diagram(const Simulation& simulation, const WindowState& window,
                                         float slope);

}  // namespace diorama
