#include "techniques/plan/detail/height_map.h"

#include <algorithm>

namespace diorama::planning {
namespace {

PlanRect bounds_of_walls(const Soup& soup, const PlanStorey& storey) {
    PlanRect bounds;
    for (const SoupPiece& piece : soup.pieces) {
        if (!piece.is_wall) continue;
        for (const std::uint32_t index : piece.triangles) {
            const Aabb box = soup.triangles[index].bounds();
            if (box.min.y < storey.cut_y() && box.max.y > storey.cut_y())
                bounds.add(PlanLine{in_plan(box.min), in_plan(box.max)});
        }
    }
    return bounds.grown(1);
}

}  // namespace

HeightMap::HeightMap(const PlanRect& bounds, float finest_cell) {
    constexpr float most_cells_along = 1500;
    if (bounds.empty()) return;
    cell_ = std::max(finest_cell, std::max(bounds.size().x, bounds.size().y) / most_cells_along);
    origin_ = bounds.min - 3 * cell_;
    size_ = glm::ivec2(bounds.size() / cell_) + 7;
    heights_.assign(static_cast<std::size_t>(size_.x) * size_.y, nothing);
}

void HeightMap::add(const Triangle& triangle) {
    // In cells, with their centres at whole numbers.
    std::array corners{triangle.a, triangle.b, triangle.c};
    for (vec3& at : corners) at = vec3((in_plan(at) - origin_) / cell_ - 0.5F, at.y);
    std::ranges::sort(corners, {}, [](vec3 at) { return at.y; });
    const auto [top, middle, bottom] = corners;
    const auto whole = [](float value, int count) {
        return static_cast<int>(std::ceil(std::clamp(value, 0.0F, static_cast<float>(count))));
    };
    for (int row = whole(top.y, size_.y), end = whole(bottom.y, size_.y); row < end; ++row) {
        const auto y = static_cast<float>(row);
        const auto along = [y](vec3 from, vec3 to) {
            return glm::mix(from, to, (y - from.y) / (to.y - from.y));
        };
        vec3 left = along(top, bottom);
        vec3 right = y < middle.y ? along(top, middle) : along(middle, bottom);
        if (left.x > right.x) std::swap(left, right);
        float* cells = &heights_[static_cast<std::size_t>(row) * size_.x];
        for (int x = whole(left.x, size_.x), last = whole(right.x, size_.x); x < last; ++x) {
            const float fraction = (static_cast<float>(x) - left.x) / (right.x - left.x);
            cells[x] = std::max(cells[x], glm::mix(left.z, right.z, fraction));
        }
    }
}

float HeightMap::at(vec2 point) const {
    const vec2 cell = glm::floor((point - origin_) / cell_);
    if (!glm::all(glm::greaterThanEqual(cell, vec2(0))) || !glm::all(glm::lessThan(cell, vec2(size_))))
        return nothing;
    return heights_[static_cast<std::size_t>(cell.y) * size_.x + static_cast<std::size_t>(cell.x)];
}

FloorMap::FloorMap(const Soup& soup, const PlanStorey& storey)
    : nearness_(bounds_of_walls(soup, storey), 0.025F) {
    for (Triangle triangle : soup.triangles) {
        const vec3 normal = triangle.area_normal();
        const Aabb box = triangle.bounds();
        if (std::abs(normal.y) < 0.7F * glm::length(normal) || box.min.y > storey.floor_y + 1 ||
            box.max.y < storey.floor_y - 1)
            continue;
        for (vec3* at : {&triangle.a, &triangle.b, &triangle.c}) at->y = -std::abs(at->y - storey.floor_y);
        nearness_.add(triangle);
    }
}

}  // namespace diorama::planning
