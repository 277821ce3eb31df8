#pragma once

#include "ui/window_state.h"

namespace diorama {

/// Draws the controls that choose the character's model and the animation clip for each action.
void draw_character_panel(const UiContext& ui, std::string& clip_search);

}  // namespace diorama
