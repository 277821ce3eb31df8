// Holes through built walls: plain openings, and those that doors and windows cut.
#pragma once

#include "editor/building/wall_lines.h"

namespace diorama {

/// How far a door or window frame sticks out from each face of its wall, in metres.
inline constexpr float frame_proud = 0.01F;

struct WallHole {
    ObjectId id;    ///< The object that cuts the hole.
    double at = 0;  ///< The distance from the wall's `from` end to the hole's centre.
    double width = 0;
    double height = 0;
    double sill = 0;  ///< The height of its lower edge above the wall's base.

    Pose pose_in(const WallLine& wall) const {
        return {at_level(wall.at(at), wall.base + sill), wall.pose().rotation};
    }
};

/// Whether the object is an opening, a door frame or a window frame.
bool cuts_a_hole(const ObjectSpec& spec);
/// The hole that the object would cut if it were moved straight onto this wall.
WallHole hole_of(const Object& object, const WallLine& wall);
/// The wall that the object is in, or null. Its parent wall is preferred.
const WallLine* host_of(const Object& object, std::span<const WallLine> walls);
/// Whether a hole in `host` also cuts `wall`, because the two walls overlap or stand back to back.
bool goes_through(const WallHole& hole, const WallLine& host, const WallLine& wall);
/// Whether the hole lies within the wall, and clear of its other holes.
Status check_hole(const World& world, const WallLine& wall, const WallHole& hole);
Result<ObjectId> add_opening(World& world, const std::string& name, const Object& wall, const WallHole& hole);
/// Parents the object to `wall`, centres it there, and fits a frame's depth to the wall's thickness. A null
/// `wall` detaches it.
void fit_to_wall(World& world, const Object& object, const WallLine* wall);

}  // namespace diorama
