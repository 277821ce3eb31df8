// Records which triangles have been carved out of the room's mesh. A carved piece of furniture holds one cut,
// and the object `room` lists every cut that was taken from its parts.
#pragma once

#include "core/model.h"
#include "techniques/furniture/pieces.h"

namespace diorama {

/// The triangles of one carved piece. Lengths and positions refer to the room as it was when the cut was
/// made.
struct Cut {
    /// A range of triangles in one part. `first` counts from the part's first triangle.
    struct Run {
        std::string part;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    std::vector<Run> runs;
    Pose origin;     ///< The piece's local frame.
    float ajar = 0;  ///< For a door that is modelled open: its angle from shut, in radians.

    // These members identify the piece after the room has been rescaled or exported again.

    std::vector<Aabb> shells;
    float area = 0;
    bool has_twin = false;  ///< The room has a look-alike, which must not be mistaken for this piece.
    RoomReading room_reading;
    Aabb room_bounds;

    /// A hash of the cut.
    std::uint64_t digest() const;
    Aabb bounds() const;
};

using CutPtr = std::shared_ptr<const Cut>;

struct Carving {
    std::vector<CutPtr> cuts;
    Mounting mounting = Mounting::standing;
    bool came_along = false;  ///< Carved out only because it stood on another carved piece.

    std::uint64_t digest() const;
    bool operator==(const Carving& other) const { return digest() == other.digest(); }
};

}  // namespace diorama
