#pragma once

#include "ui/window_state.h"

namespace diorama {

/// Draws the observer's buttons over the top left of its picture. Returns the height that they use.
float draw_observer_buttons(const UiContext& ui);

}  // namespace diorama
