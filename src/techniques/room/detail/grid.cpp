#include "techniques/room/detail/grid.h"

#include <algorithm>
#include <cmath>

namespace diorama::surveying {

Grid Grid::over(const Aabb& box, float cell_size, int max_cells) {
    const vec2 size = plan_of(box.size());
    const auto cells = static_cast<float>(max_cells);
    Grid grid;
    grid.cell_size =
        std::max({cell_size, std::sqrt(size.x * size.y / cells), std::max(size.x, size.y) * 8 / cells});
    // An odd fraction of a cell, so that walls at round distances do not fall on the lines between cells.
    grid.origin = plan_of(box.min) - 1.47F * grid.cell_size;
    grid.columns = static_cast<int>(size.x / grid.cell_size + 1.47F) + 2;
    grid.rows = static_cast<int>(size.y / grid.cell_size + 1.47F) + 2;
    return grid;
}

std::optional<int> Grid::cell_at(vec2 point) const {
    const vec2 at = (point - origin) / cell_size;
    const bool inside =
        at.x >= 0 && at.y >= 0 && at.x < static_cast<float>(columns) && at.y < static_cast<float>(rows);
    if (!inside) return std::nullopt;
    return static_cast<int>(at.y) * columns + static_cast<int>(at.x);
}

std::vector<float> clearance(const Grid& grid, const Mask& mask) {
    // A chamfer transform (Borgefors, 1986): one sweep down the grid and one back.
    std::vector<float> distance(mask.size());
    const auto from_behind = [&](int cell, int step) {
        const int row = cell - step * grid.columns;
        return std::min(std::min(distance[cell - step], distance[row]) + 1,
                        std::min(distance[row - 1], distance[row + 1]) + glm::root_two<float>());
    };
    for (int cell = 0; cell < grid.count(); ++cell) {
        if (mask[cell]) distance[cell] = from_behind(cell, 1);
    }
    for (int cell = grid.count() - 1; cell >= 0; --cell) {
        if (mask[cell]) distance[cell] = std::min(distance[cell], from_behind(cell, -1));
    }
    // Chamfer distances run up to 8% long, and end at the blocked cell's centre instead of its edge.
    for (float& value : distance) value = std::max(0.0F, value * 0.92F - 0.6F) * grid.cell_size;
    return distance;
}

std::vector<Region> regions_of(const Grid& grid, Mask mask) {
    std::vector<Region> regions;
    for (int seed = 0; seed < grid.count(); ++seed) {
        if (!mask[seed]) continue;
        Region& region = regions.emplace_back(1, seed);
        mask[seed] = 0;
        for (std::size_t next = 0; next < region.size(); ++next) {
            for (const int neighbour : grid.neighbours(region[next])) {
                if (mask[neighbour]) region.push_back(neighbour);
                mask[neighbour] = 0;
            }
        }
    }
    return regions;
}

}  // namespace diorama::surveying
