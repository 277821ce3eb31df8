// Opening and shutting doors. A leaf that is in the room's mesh is taken out to be swung, and goes back in
// when it is where it was.
#pragma once

#include "editor/doors/doors.h"

namespace diorama {

/// The door whose leaf, frame or empty doorway the ray meets.
Result<Door> door_along(const World& world, const Ray& ray);

struct SwungDoor {
    std::string name;  ///< Of its object, which is gone if the leaf has gone back into the room's mesh.
    float angle = 0;   ///< From shut, in radians.
};

/// Fails, and changes nothing, where something is in the way. A door that is so already stays as it is.
Result<SwungDoor> swing_door(World& world, const Door& door, bool open);

/// Its object. A leaf that is in the room's mesh is taken out for this, so that things can be put on it.
ObjectId object_of_door(World& world, const Door& door);

/// Takes every passage's leaf out of the world, for a walk that is to pass through them all.
void take_doors_off(World& world);

}  // namespace diorama
