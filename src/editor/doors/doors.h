// The doors of a world: objects with a hinge, and leaves that are still in the room's mesh.
#pragma once

#include "world/world.h"

namespace diorama {

struct DoorLeaf;

/// In the world's frame.
struct Door {
    ObjectId object;  ///< None for a leaf that is still in the room's mesh.
    vec3 hinge{0};    ///< The foot of the upright axis.
    float width = 0;  ///< From the axis to the far edge of the leaf.
    float height = 0;
    vec3 shut_direction{1, 0, 0};  ///< From the axis along the shut leaf: level, and of unit length.
    float swing = 0;               ///< The turn about +Y that opens it, in radians.
    bool open = false;
    const DoorLeaf* leaf = nullptr;  ///< While it is in the room's mesh.
    Obb box;                         ///< Around it and its handles, where it is now.

    vec3 open_direction() const { return yaw_pitch_roll(swing) * shut_direction; }
    /// Whether the triangle is of a leaf in the room's mesh, or as good as that.
    bool holds(const Triangle& triangle) const;
};

enum class DoorKinds {
    passages,  ///< Those that people walk through.
    all,       ///< Those of cupboards and windows too.
};

/// All that are shown. A room's mesh is searched only once, so this may be called for every frame.
std::vector<Door> doors_of(const World& world, DoorKinds kinds = DoorKinds::passages);
/// Whether `doors_of` would answer at once. In a large room, asking starts the search on another thread.
bool are_doors_known(const World& world);
/// The object with a hinge that this one is, or is under; null for none.
const Object* hinged_object(const World& world, const Object& object);
/// The nearest passage within the reach of someone whose feet are there.
std::optional<Door> door_within_reach(const World& world, vec3 feet);

}  // namespace diorama
