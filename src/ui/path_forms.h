#pragma once

#include "ui/window_state.h"

namespace diorama {

/// The controls of an object's path and of each stop. Nothing for one that cannot have a path.
void draw_path_forms(const UiContext& ui, const Object& object);

}  // namespace diorama
