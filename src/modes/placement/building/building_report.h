// What the panel, and the labels over the picture, say of the tools that build.
#pragma once

#include "editor/editor.h"
#include "modes/report.h"

namespace diorama {

void add_building_to(Report& report, const Editor& editor);

}  // namespace diorama
