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
    bool is_growing = false;      ///< Its end follows the pointer.
    std::optional<vec3> pointed;  ///< Where a click would land.
    std::string typed;            ///< How long the line really is, so far, for scaling a floor plan.

    /// A ray straight down measures level, as on a plan.
    void aim(const World& world, const Ray& ray);
    /// Begins a line where it is aimed, or ends one there.
    void click();
    void draw(Frame& frame) const;
};

}  // namespace diorama
