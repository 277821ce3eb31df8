// A broad phase for walls: finds those close enough to meet, so that building never tests every pair.
#pragma once

#include "editor/building/wall_lines.h"

namespace diorama {

class NearWalls {
public:
    /// The furthest that a joint or shared corner extends from a centre line, in half thicknesses.
    static constexpr double reach = 9;

    explicit NearWalls(std::span<const WallLine> walls);

    /// The indices, ascending, of the walls that are near this wall and overlap it in height.
    std::span<const std::uint32_t> of(std::size_t wall) const {
        return std::span(others_).subspan(starts_[wall], starts_[wall + 1] - starts_[wall]);
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> others_;
};

/// The AABB of the wall's centre line, grown horizontally by `margin`.
Aabb wall_bounds(const WallLine& wall, double margin);

}  // namespace diorama
