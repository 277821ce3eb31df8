// Holes through built walls: plain openings, and those that doors and windows cut.
#pragma once

#include "editor/building/wall_lines.h"

namespace diorama {

/// How far a frame stands out from each face of its wall.
inline constexpr float frame_proud = 0.01F;

struct WallHole {
    ObjectId id;    ///< What cuts it.
    double at = 0;  ///< Of its middle, from the wall's `from`.
    double width = 0;
    double height = 0;
    double sill = 0;  ///< Above the wall's base.

    Pose pose_in(const WallLine& wall) const {
        return {at_level(wall.at(at), wall.base + sill), wall.pose().rotation};
    }
};

/// An opening, or the frame of a door or a window.
bool cuts_a_hole(const ObjectSpec& spec);
/// The hole that it would cut in this wall, were it moved straight onto it.
WallHole hole_of(const Object& object, const WallLine& wall);
/// The wall that it is in, if any. Its own wall comes first.
const WallLine* host_of(const Object& object, std::span<const WallLine> walls);
/// A hole in `host` also goes through a wall that stands in that one, or back to back with it.
bool goes_through(const WallHole& hole, const WallLine& host, const WallLine& wall);
/// Whether the hole lies within the wall, and clear of its other holes.
Status check_hole(const World& world, const WallLine& wall, const WallHole& hole);
Result<ObjectId> add_opening(World& world, const std::string& name, const Object& wall, const WallHole& hole);
/// Puts it under its wall, and makes a frame as deep as that is thick. With no wall, it is set free.
void fit_to_wall(World& world, const Object& object, const WallLine* wall);

}  // namespace diorama
