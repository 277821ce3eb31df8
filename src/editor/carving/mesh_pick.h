// Picks shells (connected sets of triangles) in the room's mesh.
#pragma once

#include "editor/carving/carved_room.h"

namespace diorama {

/// The shell at a ray's hit point. Unset if the ray hit something other than the room.
std::optional<std::uint32_t> shell_at(const World& world, const Hit& hit);

/// Whether these objects contain a piece within `region` that Make furniture would take. Never waits for the
/// background search of a large room.
bool has_room_furniture(const World& world, std::span<const ObjectId> objects, const Aabb& region);

/// Shells that are still in the room, and move as one.
struct MeshPiece {
    std::vector<std::uint32_t> shells;
    Pose map;  ///< From the room's model space to world space, since parts can be moved.
};

/// The shells of `shells` that are still in the room and have the same pose as the shell `first`.
MeshPiece present_shells(const World& world, const RoomTriangles& triangles,
                         std::span<const std::uint32_t> shells, std::uint32_t first);

}  // namespace diorama
