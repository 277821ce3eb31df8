// Changes a wall by dragging or by typed dimensions. The wall stops before it would cut furniture or lose a
// door.
#pragma once

#include "editor/building/wall_lines.h"

namespace diorama {

struct Editor;

// Below, `walls` are the joined lines from before the move began, and `reached` tracks the progress so far.

/// The items that hang on the wall or stand against it, and whatever stands on them.
std::vector<ObjectId> riders_of_wall(const Editor& editor, const std::vector<WallLine>& walls, ObjectId wall);
/// Shifts the wall to its right, as far toward `wanted` as it can go. The error says why it stopped short.
Status shift_wall(World& world, const std::vector<WallLine>& walls, const WallLine& wall,
                  const std::vector<ObjectId>& riders, double& reached, double wanted);
/// Moves a corner all the way to `wanted`, or fails and leaves it in place.
Status move_corner(World& world, const std::vector<WallLine>& walls, const WallLine& wall, int end,
                   dvec2& reached, dvec2 wanted);

/// The wall dimensions that the panel shows.
struct WallMeasures {
    double length = 0;  ///< Along the inside face, or along the centre line.
    /// The clear distance from its left and right faces to the opposite walls.
    std::array<std::optional<double>, 2> clear;
};
WallMeasures measures_of(const Editor& editor, const Object& wall);

/// Typed dimensions. Unset ones stay as they are.
struct WallChange {
    std::optional<double> height;
    std::optional<double> thickness;
    /// Changing the length moves a free end, or else the wall at the `to` end, so that a room keeps its
    /// angles.
    std::optional<double> length;
    std::array<std::optional<double>, 2> clear;  ///< At most one is set.
};

// These functions change nothing if they fail.

Status reshape_wall(Editor& editor, const Object& wall, const WallChange& change);
/// Implements `stretch` for a ramp, stairs, an opening, a door or a window, and returns the resulting size.
/// For the last three, `size.z` must be the wall's thickness or 0.
Result<vec3> resize_structure(World& world, const Object& object, vec3 size);

}  // namespace diorama
