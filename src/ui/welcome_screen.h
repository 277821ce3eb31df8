#pragma once

#include "ui/window_state.h"

namespace diorama {

/// Offers the tour, a new room, a file to open and the built-in levels. Any key, or a click elsewhere, closes
/// it.
void draw_welcome(const UiContext& ui);

}  // namespace diorama
