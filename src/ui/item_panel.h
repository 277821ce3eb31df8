// The panel's side of the catalogue: the buttons that import and inspect, and the inspector.
#pragma once

#include "ui/window_state.h"

namespace diorama {

/// Draws nothing for a mode that has no inspector. Gives true while that is open, and fills the panel.
bool draw_item_panel(const UiContext& ui, const Section& section);

}  // namespace diorama
