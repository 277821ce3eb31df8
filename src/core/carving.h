// Triangles that are taken out of the room's mesh. A piece of furniture is made of one cut, and the object
// `room` lists all the cuts that its parts lack.
#pragma once

#include "core/model.h"
#include "techniques/furniture/pieces.h"

namespace diorama {

/// Lengths and places are those of the room as it was when the cut was made.
struct Cut {
    /// Triangles of one part, counted from its first.
    struct Run {
        std::string part;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    std::vector<Run> runs;
    Pose origin;     ///< The piece's own frame.
    float ajar = 0;  ///< Of a door that the file has standing open: the turn from shut, in radians.

    // By these it is found again after the room has been rescaled or exported anew.

    std::vector<Aabb> shells;
    float area = 0;
    bool has_twin = false;  ///< The room has another piece like it, which must not be taken in its place.
    RoomReading room_reading;
    Aabb room_bounds;

    /// Equal for equal cuts.
    std::uint64_t digest() const;
    Aabb bounds() const;
};

using CutPtr = std::shared_ptr<const Cut>;

struct Carving {
    std::vector<CutPtr> cuts;
    Mounting mounting = Mounting::standing;
    bool came_along = false;  ///< Nobody asked for it: it stood on a piece that was taken out.

    std::uint64_t digest() const;
    bool operator==(const Carving& other) const { return digest() == other.digest(); }
};

}  // namespace diorama
