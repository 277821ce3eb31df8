// Finds the whole pieces of furniture in a room's mesh: the bed with its duvet and pillows, but not the
// nightstand that touches it.
//
// Shells that touch are joined, the closest first, until each cluster can stand or hang by itself. The order
// of the file and the names of its groups settle what shape leaves open.
//
//     for (const FurniturePiece& piece : find_furniture(room)) take(piece.shells, stance_of(room,
//     piece.shells));
#pragma once

#include "techniques/furniture/shells.h"

namespace diorama {

struct FurniturePiece {
    std::vector<std::uint32_t> shells;     ///< Ascending.
    std::string_view noun;                 ///< Such as "sofa", if a name says so.
    bool is_fixture = false;               ///< A window, a door or stairs: it belongs to the building.
    std::optional<std::size_t> stands_on;  ///< The piece that bears it. A rug bears nothing.
};

/// Each shell that is not of the building is in one piece.
std::vector<FurniturePiece> find_furniture(const RoomShells& room);

enum class Mounting { standing, wall, ceiling };

struct PieceStance {
    /// In the mesh's own frame: at the middle of its underside, along its sides, with -Z away from its wall.
    Pose pose;
    Mounting mounting = Mounting::standing;
};

/// `is_borne`: it is known to stand on other furniture.
PieceStance stance_of(const RoomShells& room, std::span<const std::uint32_t> shells, bool is_borne = false);

}  // namespace diorama
