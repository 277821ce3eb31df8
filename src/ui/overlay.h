#pragma once

#include "ui/window_state.h"

namespace diorama {

/// The labels in the picture, and the ground around it.
void draw_picture_marks(const UiContext& ui);
/// What lies over the picture: hints, notices, the crosshair, the inset's frame and loading progress.
void draw_overlay(const UiContext& ui);

}  // namespace diorama
