#pragma once

#include "ui/window_state.h"

namespace diorama {

/// Draws the modes' world-space labels, and fills the parts of the picture area that no camera covers.
void draw_picture_marks(const UiContext& ui);
/// Draws the HUD over the picture: the observer's buttons, play status, notices, the tour's caption, the
/// crosshair, the inset's border and loading progress.
void draw_overlay(const UiContext& ui);

}  // namespace diorama
