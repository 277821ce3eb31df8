// The panel text and viewport labels of the building tools.
#pragma once

#include "editor/editor.h"
#include "modes/report.h"

namespace diorama {

void add_building_to(Report& report, const Editor& editor);

}  // namespace diorama
