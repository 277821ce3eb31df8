#pragma once

#include "ui/window_state.h"

namespace diorama {

/// The level as a document: its files, what it misses, and the history of its edits.
void draw_level_tab(const UiContext& ui);

}  // namespace diorama
