// A horizontal cross-section of the walls, as a fine grid. Exported walls are only surfaces, with any
// winding, so the space between two nearby surfaces counts as wall.
#pragma once

#include <functional>

#include "render/scene_items.h"

namespace diorama {

inline constexpr float thickest_wall = 0.5F;

class CrossSection {
public:
    /// Slices the fixed items that a cutaway cuts and that pass `counts`, within the area of `plan`.
    CrossSection(std::span<const SceneItem> items, const FloorPlan& plan, float wall_yaw, float height,
                 const std::function<bool(const SceneItem&)>& counts = {});

    bool is_wall(vec3 point) const;
    /// Erodes the section slightly, leaving only what is hidden inside a wall.
    void shrink();
    /// Adds a part to `model` that caps the walls with flat rectangles at the section's height, wherever
    /// `wanted` is true.
    void add_lid(Model& model, const std::function<bool(vec3)>& wanted) const;

private:
    std::size_t index(glm::ivec2 cell) const { return static_cast<std::size_t>(cell.y) * size_.x + cell.x; }
    vec3 to_world(vec2 cell) const { return pose_.point(vec3(cell.x, 0, cell.y) * cell_size_); }
    void add_cut(const Triangle& triangle);
    /// Dilation: gives `value` to every cell within `reach` of a cell that has it.
    void spread(std::uint8_t value, int reach);

    Pose pose_;  ///< At the first cell's corner.
    float cell_size_ = 0;
    glm::ivec2 size_{0};
    std::vector<std::uint8_t> walls_;
};

}  // namespace diorama
