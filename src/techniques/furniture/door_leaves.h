// Finds the leaves of doors in a room's mesh, with their handles and without their frames, and the upright
// axis about which each turns.
//
// Sweet Home 3D names the hinges and what hangs on them. Otherwise a leaf is an upright slab of a door's
// size in an opening of a wall, and its hinges are on the edge away from its handle.
//
//     for (const DoorLeaf& leaf : find_door_leaves(room)) draw_swing(leaf.pose, leaf.size.x, leaf.side);
#pragma once

#include "techniques/furniture/shells.h"

namespace diorama {

struct DoorLeaf {
    std::vector<std::uint32_t> shells;  ///< Ascending.
    /// In the mesh's own frame: at the foot of the hinged edge, between the two faces, with +X along the
    /// leaf.
    Pose pose;
    vec3 size{0};    ///< Width, height and thickness, without the handles.
    Aabb bounds;     ///< With the handles, in its own frame.
    float ajar = 0;  ///< Where it stands open: the turn about +Y from shut, in radians.
    /// 1 where it opens toward its own -Z, which is a turn to the left, and else -1.
    float side = 1;
    bool has_hinges = false;  ///< They were seen, so `side` is no guess.
    bool is_passage = false;  ///< People walk through it. The others are of cupboards and windows.

    /// In its own frame: the axis is at the corner on the side that it opens to.
    vec3 axis(float toward) const { return {0, 0, -toward * size.z / 2}; }
};

std::vector<DoorLeaf> find_door_leaves(const RoomShells& room);

}  // namespace diorama
