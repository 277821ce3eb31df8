// Changing a wall's height so that its room stays closed.
#pragma once

#include "editor/building/wall_lines.h"

namespace diorama {

/// The new lines of the walls that change, with this one first. Where it would rise over a ceiling, or leave
/// a slit to the outside under one, all walls that reach that ceiling follow. Fails at a floor above.
Result<std::vector<WallLine>> with_wall_top(const World& world, const WallLine& wall, double top);

}  // namespace diorama
