// The closed loops of walls: the faces of the planar graph of their centre lines, for each `base`.
#pragma once

#include "editor/building/wall_lines.h"

namespace diorama {

struct WallLoop {
    /// As in `Structure`. They run along the outer face of an outer wall, and along the middle of any other.
    std::vector<std::vector<vec2>> outlines;
    std::vector<ObjectId> walls;
    double base = 0;
    double top = 0;   ///< Of its highest wall.
    double area = 0;  ///< Within the centre lines.
    /// The ceiling passes over a loop within this one whose walls are lower.
    std::vector<std::vector<vec2>> ceiling_outlines;
};

/// From its base to its top.
Aabb bounds_of(const WallLoop& loop);
/// Whether feet there stand on its floor.
bool is_in_loop(const WallLoop& loop, vec3 feet);

/// The lines are joined.
std::vector<WallLoop> wall_loops(std::span<const WallLine> walls);

}  // namespace diorama
