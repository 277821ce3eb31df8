#pragma once

#include "ui/window_state.h"

namespace diorama {

/// Draws the welcome screen, which offers the tour, a new room, a file to open and the built-in levels.
/// `EventRouter` closes it on any key or a click outside it.
void draw_welcome(const UiContext& ui);

}  // namespace diorama
