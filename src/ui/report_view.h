#pragma once

#include "ui/window_state.h"

namespace diorama {

/// Draws a report's tools, plots, lines, forms, buttons and tables. The overlay draws its notice and labels.
void draw_report(const UiContext& ui, const Report& report);

}  // namespace diorama
