#pragma once

#include "ui/window_state.h"

namespace diorama {

/// Draws a modal dialog, which blocks clicks on the rest of the window. Enter chooses the first answer.
void draw_question(const UiContext& ui, const WindowState::Question& question);

}  // namespace diorama
