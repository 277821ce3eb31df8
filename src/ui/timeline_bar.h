#pragma once

#include "ui/window_state.h"

namespace diorama {

/// Draws the timeline at the bottom of the picture: a scrubber, and buttons to play, record and compare.
void draw_timeline_bar(const UiContext& ui);

}  // namespace diorama
