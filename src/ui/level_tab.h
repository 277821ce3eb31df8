#pragma once

#include "ui/window_state.h"

namespace diorama {

/// Draws the Level tab: opening and saving, built-in levels, missing and recent files, and the undo history.
void draw_level_tab(const UiContext& ui);

}  // namespace diorama
