#pragma once

#include "ui/window_state.h"

namespace diorama {

/// The bar at the foot of the picture: the run's past to scrub through, and the buttons that play, record
/// and compare it.
void draw_timeline_bar(const UiContext& ui);

}  // namespace diorama
