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
    /// Its square metres, less for lying under the sky or for looking like the inside of a solid.
    float merit = 0;
};

/// The best stretch of connected indoor floor that has room for the figure. Empty if there is none.
WalkableArea best_walkable_area(const FloorLevel& level, const HeightField& field);

struct Stance {
    int cell = 0;
    vec2 facing{0, -1};
};

/// A cell of `area`, which must not be empty: clear all round, with a view ahead and room behind. In the
/// open, it would rather face a `focus` that is too far off to be in that view.
Stance choose_stance(const FloorLevel& level, const HeightField& field, const Region& area, vec2 focus);

}  // namespace diorama::surveying
