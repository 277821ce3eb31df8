// Finds the door leaves (the parts that swing) in a room's mesh, and the vertical hinge axis of each. A leaf
// includes its handles but not its frame.
//
// Sweet Home 3D exports name their hinges and leaves. In other files, a leaf is a door-sized vertical slab in
// a wall opening, hinged on the edge opposite its handle.
//
//     for (const DoorLeaf& leaf : find_door_leaves(room)) draw_swing(leaf.pose, leaf.size.x, leaf.side);
#pragma once

#include "techniques/furniture/shells.h"

namespace diorama {

struct DoorLeaf {
    std::vector<std::uint32_t> shells;  ///< Indices into `RoomShells::shells`, sorted.
    /// In mesh space: at the bottom of the hinged edge, between the two faces, with +X along the leaf.
    Pose pose;
    vec3 size{0};    ///< Width, height and thickness, without the handles.
    Aabb bounds;     ///< Including the handles, in the frame of `pose`.
    float ajar = 0;  ///< If the door is modelled open, its angle about +Y from closed, in radians.
    /// 1 if the leaf opens toward its own -Z (a turn to the left), otherwise -1.
    float side = 1;
    bool has_hinges = false;  ///< True if hinges were found, so `side` is known and not guessed.
    bool is_passage = false;  ///< True for a door that people walk through, false for cupboards and windows.

    /// The hinge axis in the frame of `pose`, for a leaf that opens to the side `toward` (1 or -1).
    vec3 axis(float toward) const { return {0, 0, -toward * size.z / 2}; }
};

std::vector<DoorLeaf> find_door_leaves(const RoomShells& room);

}  // namespace diorama
