// Which walls are near enough to each other to meet, so that no step of building tries every pair.
#pragma once

#include "editor/building/wall_lines.h"

namespace diorama {

class NearWalls {
public:
    /// In half thicknesses: no joint or shared corner reaches further than this from a centre line.
    static constexpr double reach = 9;

    explicit NearWalls(std::span<const WallLine> walls);

    /// The indices of the others that are near this one and at its height, rising.
    std::span<const std::uint32_t> of(std::size_t wall) const {
        return std::span(others_).subspan(starts_[wall], starts_[wall + 1] - starts_[wall]);
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> others_;
};

/// Around its centre line, and `margin` wider on the plan.
Aabb wall_bounds(const WallLine& wall, double margin);

}  // namespace diorama
