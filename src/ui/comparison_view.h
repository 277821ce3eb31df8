#pragma once

#include "ui/window_state.h"

namespace diorama {

/// All of the camera comparison but its two pictures: the choice of A, and each side's figures.
void draw_comparison(const UiContext& ui, const WindowState::Comparing& comparing);

}  // namespace diorama
