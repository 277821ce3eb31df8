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

// These change nothing if they fail.

/// Moves a free end, or else the wall at its `to`, so that a room keeps its angles.
Status set_wall_length(Editor& editor, const Object& wall, double length);
/// `side` is 0 for its left.
Status set_wall_clearance(Editor& editor, const Object& wall, int side, double distance);
/// For `stretch`: a ramp or stairs, or the width and height of an opening, a door or a window.
Status resize_structure(World& world, const Object& object, vec3 size);
Status set_wall_section(World& world, const Object& wall, double height, double thickness);

}  // namespace diorama
