// The doors of a world: objects with a hinge, and leaves that are still in the room's mesh.
#pragma once

#include "world/world.h"

namespace diorama {

/// In the world's frame.
struct Door {
    ObjectId object;  ///< None for a leaf that is still in the room's mesh.
    vec3 hinge{0};    ///< The foot of the upright axis.
    float width = 0;  ///< From the axis to the far edge of the leaf.
    float height = 0;
    vec3 shut_direction{1, 0, 0};  ///< From the axis along the shut leaf: level, and of unit length.
    float swing = 0;               ///< The turn about +Y that opens it, in radians.
    bool open = false;

    vec3 open_direction() const { return yaw_pitch_roll(swing) * shut_direction; }
};

/// All that are shown. A room's mesh is searched only once, so this may be called for every frame.
std::vector<Door> doors_of(const World& world);

}  // namespace diorama
