// The tools that build, in the picture.
#pragma once

#include "core/frame.h"

namespace diorama {

struct Editor;

void draw_building(Frame& frame, const Editor& editor);

}  // namespace diorama
