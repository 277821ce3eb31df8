#pragma once

#include "ui/window_state.h"

namespace diorama {

/// Draws the row under the picture: the active tool's name, and as many key hints as fit.
void draw_hint_bar(const UiContext& ui);

}  // namespace diorama
