// A top-down depth buffer. It is used only for queries; no line of a plan is traced from it.
//
//     HeightMap heights(bounds, 0.01F);
//     heights.add(triangle);
//     const bool hidden = heights.at(point) > y;
#pragma once

#include "techniques/plan/detail/soup.h"

namespace diorama::planning {

class HeightMap {
public:
    static constexpr float nothing = -1e9F;

    /// Cells are larger than `finest_cell` if the bounds are large.
    HeightMap(const PlanRect& bounds, float finest_cell);

    void add(const Triangle& triangle);
    float at(vec2 point) const;
    float cell_size() const { return cell_; }

private:
    vec2 origin_{0};
    float cell_ = 1;
    glm::ivec2 size_{0};
    std::vector<float> heights_;
};

/// Where a storey has floor.
class FloorMap {
public:
    FloorMap(const Soup& soup, const PlanStorey& storey);

    /// Whether there is floor at the storey's own height.
    bool is_level(vec2 point) const { return nearness_.at(point) > -0.1F; }
    /// Whether there is floor within a few steps of the storey's height.
    bool has_floor(vec2 point) const { return nearness_.at(point) > -0.9F; }
    float cell_size() const { return nearness_.cell_size(); }

private:
    HeightMap nearness_;  ///< The negated distance from the storey's height to the nearest floor.
};

}  // namespace diorama::planning
