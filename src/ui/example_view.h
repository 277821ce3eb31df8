// The visibility example that is open: its diagram over the picture, and its caption under the picture.
#pragma once

#include "ui/diagram_view.h"
#include "ui/window_state.h"

namespace diorama {

/// The main picture, which is the observer's if the observer is on.
DiagramView diagram_view_of(const Simulation& simulation, const WindowState& window);

/// Both do nothing unless an example is open.
void draw_example_diagram(const UiContext& ui);
void draw_example_caption(const UiContext& ui);

}  // namespace diorama
