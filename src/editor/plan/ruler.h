// The ruler: two points that snap to walls, edges and corners.
#pragma once

#include "core/frame.h"
#include "world/world.h"

namespace diorama {

struct Ruler {
    struct Line {
        vec3 from{0};
        vec3 to{0};

        float length() const { return glm::distance(from, to); }
    };

    std::optional<Line> line;
    bool is_growing = false;      ///< The line's end follows the pointer.
    std::optional<vec3> pointed;  ///< Where a click would land.
    std::string typed;            ///< The line's real length as typed so far, for scaling a floor plan image.

    /// Updates the pointed position. A ray straight down measures horizontally, as on a plan.
    void aim(const World& world, const Ray& ray);
    /// Starts or ends a line at the pointed position.
    void click();
    void draw(Frame& frame) const;
};

}  // namespace diorama
