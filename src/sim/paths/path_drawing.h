#pragma once

#include "core/frame.h"
#include "world/world.h"

namespace diorama {

/// Draws the platform's outline at each stop, with arrows between the stops. Draws nothing if it has no path.
void draw_path(Frame& frame, const World& world, const Object& platform, bool on_top);

}  // namespace diorama
