// The doors of a world: objects with a hinge, and leaves that are still in the room's mesh.
#pragma once

#include "world/world.h"

namespace diorama {

struct DoorLeaf;

/// A door, in world space.
struct Door {
    ObjectId object;  ///< Empty for a leaf that is still in the room's mesh.
    vec3 hinge{0};    ///< The bottom of the hinge axis.
    float width = 0;  ///< From the axis to the far edge of the leaf.
    float height = 0;
    vec3 shut_direction{1, 0, 0};  ///< A horizontal unit vector from the axis along the shut leaf.
    float swing = 0;               ///< The opening angle about +Y, in radians.
    bool open = false;
    const DoorLeaf* leaf = nullptr;  ///< Set while the leaf is in the room's mesh.
    Obb box;                         ///< Encloses the leaf and its handles, in their current pose.

    vec3 open_direction() const { return yaw_pitch_roll(swing) * shut_direction; }
    /// Whether the leaf is still in the room's mesh and the triangle lies within its box.
    bool holds(const Triangle& triangle) const;
};

enum class DoorKinds {
    passages,  ///< Doors that people walk through.
    all,       ///< Also cupboard doors and windows.
};

/// All shown doors. A room's mesh is searched only once, so this may be called every frame.
std::vector<Door> doors_of(const World& world, DoorKinds kinds = DoorKinds::passages);
/// Whether `doors_of` would return without waiting. In a large room, this call starts the search on another
/// thread.
bool are_doors_known(const World& world);
/// `object` or its ancestor that has a hinge, or null.
const Object* hinged_object(const World& world, const Object& object);
/// The nearest passage door within reach of a character standing at `feet`.
std::optional<Door> door_within_reach(const World& world, vec3 feet);

}  // namespace diorama
