#pragma once

#include "ui/window_state.h"

namespace diorama {

/// A sample of a tint and its pattern. The next item follows on the same line.
void draw_legend_swatch(vec3 color, Hatch hatch);

/// Draws a table under a heading that folds it. A long table scrolls.
void draw_report_table(const UiContext& ui, const Report::Table& table);

}  // namespace diorama
