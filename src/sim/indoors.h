#pragma once

#include "techniques/room/survey.h"

namespace diorama {

/// Whether the plan has floor under or over `point`.
inline bool is_indoors(const FloorPlan& plan, vec3 point) {
    const vec2 cell = glm::floor((vec2(point.x, point.z) - plan.origin) / plan.cell_size);
    if (cell.x < 0 || cell.y < 0 || cell.x >= static_cast<float>(plan.columns) ||
        cell.y >= static_cast<float>(plan.rows)) {
        return false;
    }
    return plan.indoors[static_cast<std::size_t>(cell.y) * plan.columns + static_cast<std::size_t>(cell.x)] !=
           0;
}

}  // namespace diorama
