// Where a level plane cuts the walls, as a fine grid. An export has only the skins of its walls, in any
// winding, so whatever lies between two cuts that are close together counts as wall.
#pragma once

#include <functional>

#include "render/scene_items.h"

namespace diorama {

inline constexpr float thickest_wall = 0.5F;

class CrossSection {
public:
    /// Of the fixed items that a cutaway cuts and that `counts`, over `plan`.
    CrossSection(std::span<const SceneItem> items, const FloorPlan& plan, float wall_yaw, float height,
                 const std::function<bool(const SceneItem&)>& counts = {});

    bool is_wall(vec3 point) const;
    /// Takes a little off every side, which leaves only what is hidden inside a wall.
    void shrink();
    /// Adds a part of flat rectangles at the section's height, over the walls where `wanted` holds.
    void add_lid(Model& model, const std::function<bool(vec3)>& wanted) const;

private:
    std::size_t index(glm::ivec2 cell) const { return static_cast<std::size_t>(cell.y) * size_.x + cell.x; }
    vec3 to_world(vec2 cell) const { return pose_.point(vec3(cell.x, 0, cell.y) * cell_size_); }
    void add_cut(const Triangle& triangle);
    /// Gives `value` to every cell within `reach` of one that has it.
    void spread(std::uint8_t value, int reach);

    Pose pose_;  ///< At the first cell's corner.
    float cell_size_ = 0;
    glm::ivec2 size_{0};
    std::vector<std::uint8_t> walls_;
};

}  // namespace diorama
