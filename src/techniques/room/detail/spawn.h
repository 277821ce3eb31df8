// Chooses where to stand on a storey, and which way to face.
//
// Lengths are metres, in the frame of levels.h. A direction is (X, Z).
//
//     const WalkableArea area = best_walkable_area(level, field);
//     if (!area.cells.empty()) stance = choose_stance(level, field, area.cells, focus);
#pragma once

#include "techniques/room/detail/levels.h"

namespace diorama::surveying {

struct WalkableArea {
    Region cells;
    /// The area in square metres, reduced if it is under open sky or looks like the inside of a solid.
    float merit = 0;
};

/// The best connected area of indoor floor with room for the character. Empty if there is none.
WalkableArea best_walkable_area(const FloorLevel& level, const HeightField& field);

struct Stance {
    int cell = 0;
    vec2 facing{0, -1};
};

/// Picks a cell of `area` (which must not be empty) that is clear all round, with a view ahead and room
/// behind. In the open, it prefers to face a `focus` that is too far away to be in that view.
Stance choose_stance(const FloorLevel& level, const HeightField& field, const Region& area, vec2 focus);

}  // namespace diorama::surveying
