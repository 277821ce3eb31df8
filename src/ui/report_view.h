#pragma once

#include "ui/window_state.h"

namespace diorama {

/// Its plots, lines, forms, buttons and tables. Its notice is the overlay's.
void draw_report(const UiContext& ui, const Report& report);

}  // namespace diorama
