#pragma once

#include "ui/window_state.h"

namespace diorama {

/// One row under the picture: the tool in hand, and as many of its hints as fit.
void draw_hint_bar(const WindowState& window);

}  // namespace diorama
