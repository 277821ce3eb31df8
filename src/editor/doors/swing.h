// Opens and shuts doors. A leaf in the room's mesh is carved out so that it can swing, and is put back when
// it returns to its original position.
#pragma once

#include "editor/doors/doors.h"

namespace diorama {

/// The door whose leaf, frame or empty doorway the ray meets.
Result<Door> door_along(const World& world, const Ray& ray);

struct SwungDoor {
    std::string name;  ///< The door's object, which no longer exists if the leaf went back into the mesh.
    float angle = 0;   ///< From shut, in radians.
};

/// Opens or shuts a door, unless it is in that state already. Fails without changes if something is in the
/// way.
Result<SwungDoor> swing_door(World& world, const Door& door, bool open);

/// The door's object. A leaf in the room's mesh is carved out first, so that things can be attached to it.
ObjectId object_of_door(World& world, const Door& door);

/// Removes the leaf of every passage door, for a walk that must pass through them all.
void take_doors_off(World& world);

}  // namespace diorama
