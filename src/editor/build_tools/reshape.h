// Changing a wall by a drag or by typed measures. It stops where it would cut furniture or lose a door.
#pragma once

#include "editor/building/wall_lines.h"

namespace diorama {

struct Editor;

// `walls` are the joined lines from before the move began, and `reached` is how far it has come since.

/// What hangs on the wall or stands against it, with what stands on that.
std::vector<ObjectId> riders_of_wall(const Editor& editor, const std::vector<WallLine>& walls, ObjectId wall);
/// To its right, and as far as it can go. Says why that is not all the way.
Status shift_wall(World& world, const std::vector<WallLine>& walls, const WallLine& wall,
                  const std::vector<ObjectId>& riders, double& reached, double wanted);
/// All the way or not at all.
Status move_corner(World& world, const std::vector<WallLine>& walls, const WallLine& wall, int end,
                   dvec2& reached, dvec2 wanted);

/// What the panel shows of a wall.
struct WallMeasures {
    double length = 0;  ///< Of its inside face, or of its centre line.
    /// From its left and its right face to the wall that each looks at.
    std::array<std::optional<double>, 2> clear;
};
WallMeasures measures_of(const Editor& editor, const Object& wall);

/// Typed measures. What is unset stays as it is.
struct WallChange {
    std::optional<double> height;
    std::optional<double> thickness;
    /// It moves a free end, or else the wall at its `to`, so that a room keeps its angles.
    std::optional<double> length;
    std::array<std::optional<double>, 2> clear;  ///< At most one is set.
};

// These change nothing if they fail.

Status reshape_wall(Editor& editor, const Object& wall, const WallChange& change);
/// For `stretch`: a ramp or stairs, or the width and height of an opening, a door or a window. The depth of
/// those is their wall's, or is given as 0. Gives the size that it then has.
Result<vec3> resize_structure(World& world, const Object& object, vec3 size);

}  // namespace diorama
