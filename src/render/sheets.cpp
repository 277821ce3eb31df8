#include "render/sheets.h"

#include <algorithm>
#include <cmath>

namespace diorama {

bool Sheets::Sheet::holds(vec3 point) const {
    const auto inside = [&](vec3 from, vec3 to) {
        return glm::dot(glm::cross(to - from, point - from), plane.normal) >= 0;
    };
    return inside(triangle.a, triangle.b) && inside(triangle.b, triangle.c) && inside(triangle.c, triangle.a);
}

Sheets::Sheets(const Model& model)
    : bounds_(model.bounds.grown(reach)), cells_(index_of({0, 0, cells_along})) {
    constexpr float least_area = 0.1F;
    constexpr std::size_t most_sheets = 50'000;
    for (const Part& part : model.parts) {
        for (const Surface& surface : part.surfaces) {
            if (model.materials[surface.material].opacity < 1) continue;
            for (std::uint32_t i = 0; i < surface.index_count && sheets_.size() < most_sheets; i += 3) {
                const Triangle triangle = model.mesh().triangle((surface.first_index + i) / 3);
                const float area = glm::length(triangle.area_normal()) / 2;
                if (area > least_area && std::isfinite(area))
                    sheets_.push_back(
                        {triangle, Plane::through(triangle.a, triangle.area_normal() / (2 * area))});
            }
        }
    }
    for (std::uint32_t i = 0; i < sheets_.size(); ++i) {
        const Aabb box = sheets_[i].triangle.bounds().grown(reach);
        const glm::ivec3 low = cell_of(box.min);
        const glm::ivec3 high = cell_of(box.max);
        for (int z = low.z; z <= high.z; ++z) {
            for (int y = low.y; y <= high.y; ++y) {
                for (int x = low.x; x <= high.x; ++x) cells_[index_of({x, y, z})].push_back(i);
            }
        }
    }
}

glm::ivec3 Sheets::cell_of(vec3 point) const {
    return glm::clamp((point - bounds_.min) / bounds_.size() * float{cells_along}, 0.0F, cells_along - 1.0F);
}

std::vector<Plane> Sheets::along(vec3 from, vec3 to) const {
    const vec3 middle = (from + to) / 2.0F;
    const vec3 way = glm::normalize(to - from);
    std::vector<const Sheet*> close;
    for (const std::uint32_t i : cells_[index_of(cell_of(middle))]) {
        const Plane& plane = sheets_[i].plane;
        if (std::abs(plane.distance(from)) < reach && std::abs(plane.distance(to)) < reach)
            close.push_back(&sheets_[i]);
    }
    std::vector<Plane> planes;
    for (const Sheet* sheet : close) {
        const vec3 aside = glm::cross(way, sheet->plane.normal) * (reach / 2);
        const auto goes_on = [&](const Sheet* other) {
            return std::abs(glm::dot(other->plane.normal, sheet->plane.normal)) > 0.999F &&
                   other->holds(middle - aside);
        };
        if (sheet->holds(middle + aside) && std::any_of(close.begin(), close.end(), goes_on))
            planes.push_back(sheet->plane);
    }
    return planes;
}

}  // namespace diorama
