// Draws the previews and handles of the building tools.
#pragma once

#include "core/frame.h"

namespace diorama {

struct Editor;

void draw_building(Frame& frame, const Editor& editor);

}  // namespace diorama
