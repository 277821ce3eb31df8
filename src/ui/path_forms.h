#pragma once

#include "ui/window_state.h"

namespace diorama {

/// Draws the controls for a moving platform's path and its stops. Draws nothing if the object cannot have a
/// path.
void draw_path_forms(const UiContext& ui, const Object& object);

}  // namespace diorama
