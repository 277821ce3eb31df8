#pragma once

#include "ui/widgets.h"

namespace diorama {

/// Keys and what they do, in centred lines along the foot of `picture` or its top. Gives the rest of it.
Area draw_hints(ImDrawList& list, const Area& picture, std::span<const WindowState::Hint> hints, bool at_top);

}  // namespace diorama
