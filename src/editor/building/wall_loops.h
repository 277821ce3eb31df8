// The closed loops of walls: the faces of the planar graph of their centre lines, for each `base`.
#pragma once

#include "editor/building/wall_lines.h"

namespace diorama {

struct WallLoop {
    /// As in `Structure::outlines`. They follow the outer face of an outer wall, and the centre line of other
    /// walls.
    std::vector<std::vector<vec2>> outlines;
    std::vector<ObjectId> walls;
    double base = 0;
    double top = 0;   ///< The top of the highest wall.
    double area = 0;  ///< The area within the centre lines.
    /// The ceiling's outlines. Unlike the floor, the ceiling also covers any inner loop with lower walls.
    std::vector<std::vector<vec2>> ceiling_outlines;
};

/// The loop's AABB, from its base to its top.
Aabb bounds_of(const WallLoop& loop);
/// Whether a character at `feet` stands on the loop's floor.
bool is_in_loop(const WallLoop& loop, vec3 feet);

/// Finds all closed loops. `walls` must come from `joined_lines`.
std::vector<WallLoop> wall_loops(std::span<const WallLine> walls);

}  // namespace diorama
