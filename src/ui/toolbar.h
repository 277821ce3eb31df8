#pragma once

#include "ui/window_state.h"

namespace diorama {

/// The strip above the picture: the tools on the left, the play controls and the views on the right.
void draw_toolbar(const UiContext& ui);

/// The observer's own buttons, over the top left of its picture. Gives the height that they take.
float draw_observer_buttons(const UiContext& ui);

}  // namespace diorama
