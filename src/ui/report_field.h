#pragma once

#include "ui/window_state.h"

namespace diorama {

/// A label, and a box for each of its numbers. A typed one counts when it is entered or left.
void draw_report_field(const UiContext& ui, const Report::Field& field);

}  // namespace diorama
