// A grid over X and Z, with a distance transform and connected regions for masks on it.
//
// A point of the plan is (X, Z), in the unit of `cell_size`.
//
//     const Grid grid = Grid::over(bounds, 0.1F, 200'000);
//     Mask is_free(grid.count());
//     grid.for_each_cell([&](int cell) { is_free[cell] = is_clear(grid.center(cell)); });
//     const std::vector<Region> rooms = regions_of(grid, is_free);
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "techniques/geometry/shapes.h"

namespace diorama::surveying {

/// Cells are numbered row by row along Z. The outermost ring is a margin, which masks leave at 0, so that
/// every marked cell has all its neighbours.
struct Grid {
    vec2 origin{0};
    float cell_size = 1;
    int columns = 0;
    int rows = 0;

    /// Covers `box` plus the margin. Enlarges the cells if there would be more than about `max_cells`.
    static Grid over(const Aabb& box, float cell_size, int max_cells);

    int count() const { return columns * rows; }
    float cell_area() const { return cell_size * cell_size; }
    vec2 center(int cell) const { return origin + (vec2(cell % columns, cell / columns) + 0.5F) * cell_size; }
    std::optional<int> cell_at(vec2 point) const;
    std::array<int, 4> neighbours(int cell) const {
        return {cell - 1, cell + 1, cell - columns, cell + columns};
    }
    bool in_margin(int cell) const {
        const int column = cell % columns;
        return column == 0 || column == columns - 1 || cell < columns || cell >= count() - columns;
    }
    /// Calls `visit(cell)` for every cell except the margin.
    template <typename Visit>
    void for_each_cell(Visit&& visit) const {
        for (int row = 1; row < rows - 1; ++row) {
            for (int column = 1; column < columns - 1; ++column) visit(row * columns + column);
        }
    }
};

using Mask = std::vector<std::uint8_t>;
using Region = std::vector<int>;

inline vec2 plan_of(vec3 point) {
    return {point.x, point.z};
}

/// For each cell, the radius of a circle about its centre that covers only marked cells. May underestimate.
std::vector<float> clearance(const Grid& grid, const Mask& mask);
/// The 4-connected regions of marked cells.
std::vector<Region> regions_of(const Grid& grid, Mask mask);

}  // namespace diorama::surveying
