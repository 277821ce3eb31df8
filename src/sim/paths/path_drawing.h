#pragma once

#include "core/frame.h"
#include "world/world.h"

namespace diorama {

/// Its outline at each stop, and arrows between them. Nothing for an object without a path.
void draw_path(Frame& frame, const World& world, const Object& platform, bool on_top);

}  // namespace diorama
