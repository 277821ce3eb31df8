#pragma once

#include "ui/window_state.h"

namespace diorama {

/// Under a heading that folds it. A long one scrolls.
void draw_report_table(const UiContext& ui, const Report::Table& table);

}  // namespace diorama
