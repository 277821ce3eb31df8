// What a ray meets in the room's mesh.
#pragma once

#include "editor/carving/carved_room.h"

namespace diorama {

/// The shell at a point where a ray has met the room; none where it has met something else.
std::optional<std::uint32_t> shell_at(const World& world, const Hit& hit);

/// Whether these objects have, in that region, a piece that Make furniture would take. It never waits for the
/// search of a large room.
bool has_room_furniture(const World& world, std::span<const ObjectId> objects, const Aabb& region);

/// Shells that are still in the room, and move as one.
struct MeshPiece {
    std::vector<std::uint32_t> shells;
    Pose map;  ///< From the room's model to the world: parts can have been moved.
};

/// Those of `shells` that are in the room, and have been moved as `first` has.
MeshPiece present_shells(const World& world, const RoomTriangles& triangles,
                         std::span<const std::uint32_t> shells, std::uint32_t first);

}  // namespace diorama
