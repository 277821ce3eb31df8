#pragma once

#include "ui/window_state.h"

namespace diorama {

/// The character's model, and the clip for each thing that it does.
void draw_character_panel(const UiContext& ui, std::string& clip_search);

}  // namespace diorama
