#pragma once

#include "ui/window_state.h"

namespace diorama {

/// What lies over the picture: hints, notices, the crosshair, the inset's frame and loading progress.
void draw_overlay(const UiContext& ui);

}  // namespace diorama
