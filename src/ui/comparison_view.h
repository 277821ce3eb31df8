#pragma once

#include "ui/window_state.h"

namespace diorama {

/// Draws the UI of the A/B camera comparison: the choice of camera A, and each side's metrics. The two
/// pictures are rendered elsewhere.
void draw_comparison(const UiContext& ui, const WindowState::Comparing& comparing);

}  // namespace diorama
