// The item inspector, which edits a catalogue item's collision boxes and placement rules.
#pragma once

#include "ui/window_state.h"

namespace diorama {

/// Draws the inspector and returns true if it is open. It then replaces the rest of the mode's page.
bool draw_item_panel(const UiContext& ui, const Section& section);

}  // namespace diorama
