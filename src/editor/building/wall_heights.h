// Changing a wall's height so that its room stays closed.
#pragma once

#include "editor/building/wall_lines.h"

namespace diorama {

/// The new lines of all walls that must change, `wall` first. If `wall` would rise above a ceiling, or leave
/// a gap to the outside below one, all walls that reach that ceiling follow it. Fails if a floor above is in
/// the way.
Result<std::vector<WallLine>> with_wall_top(const World& world, const WallLine& wall, double top);

}  // namespace diorama
