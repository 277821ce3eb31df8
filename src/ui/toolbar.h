#pragma once

#include "ui/window_state.h"

namespace diorama {

/// Draws the strip above the picture: the tools on the left, the play controls and the views on the right.
void draw_toolbar(const UiContext& ui);

/// Draws the observer's buttons over the top left of its picture. Returns the height that they use.
float draw_observer_buttons(const UiContext& ui);

}  // namespace diorama
