#pragma once

#include "ui/window_state.h"

namespace diorama {

/// Draws the strip above the picture: the tools on the left, the play controls and the views on the right.
void draw_toolbar(const UiContext& ui);

}  // namespace diorama
