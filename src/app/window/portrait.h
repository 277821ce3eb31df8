// A small picture of one thing, drawn without OpenGL so that another thread can do it: the renderer's sky,
// shadow map and baked light are made for rooms, and would stall the window for every thumbnail.
#pragma once

#include "core/frame.h"

namespace diorama {

/// Square, from the front and above, filled by the items, and clear around them.
Image draw_portrait(std::span<const DrawItem> items, int side);

}  // namespace diorama
