// Splits a room's mesh into whole pieces of furniture. For example, a bed includes its duvet and pillows, but
// not the nightstand that touches it.
//
// Touching shells (see shells.h) are merged, closest first, until each cluster can stand or hang by itself.
// If the shapes are ambiguous, the file's order and group names decide.
//
//     for (const FurniturePiece& piece : find_furniture(room))
//         take(piece.shells, stance_of(room, piece.shells));
#pragma once

#include "techniques/furniture/shells.h"

namespace diorama {

struct FurniturePiece {
    std::vector<std::uint32_t> shells;  ///< Indices into `RoomShells::shells`, sorted.
    std::string_view noun;              ///< For example "sofa", if a group's name says what the piece is.
    bool is_fixture = false;  ///< True for a window, a door or stairs, which belong to the building.
    std::optional<std::size_t> stands_on;  ///< Index of the piece that supports this one. Never a rug.
};

/// Every shell that is not part of the building ends up in exactly one piece.
std::vector<FurniturePiece> find_furniture(const RoomShells& room);

enum class Mounting { standing, wall, ceiling };

struct PieceStance {
    /// In mesh space. The origin is the centre of the underside, the axes follow the piece's sides, and -Z
    /// points away from its wall.
    Pose pose;
    Mounting mounting = Mounting::standing;
};

/// How a piece is oriented and mounted. Set `is_borne` if it is known to stand on other furniture.
PieceStance stance_of(const RoomShells& room, std::span<const std::uint32_t> shells, bool is_borne = false);

}  // namespace diorama
