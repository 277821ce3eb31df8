// The footprint of a wall with its joints: a mitre at a corner, and a butt joint at a T.
#pragma once

#include "editor/building/wall_lines.h"

namespace diorama {

/// A convex polygon, clockwise seen from above. `walls` must come from `joined_lines`.
std::vector<dvec2> wall_footprint(std::span<const WallLine> walls, const WallLine& wall);
/// Whether two convex, clockwise outlines overlap by more than the seam of a joint.
bool footprints_overlap(const std::vector<dvec2>& one, const std::vector<dvec2>& other);

}  // namespace diorama
