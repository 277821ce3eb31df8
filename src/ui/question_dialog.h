#pragma once

#include "ui/window_state.h"

namespace diorama {

/// Over the whole window, so that nothing else can be clicked. Enter gives the first answer.
void draw_question(const UiContext& ui, const WindowState::Question& question);

}  // namespace diorama
