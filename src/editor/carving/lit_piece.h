// What Make furniture would take, lit under the pointer.
#pragma once

#include "core/frame.h"
#include "world/world.h"

namespace diorama {

struct LitPiece {
    std::vector<std::uint32_t> shells;
    ModelPtr model;  ///< Null for none.
    Pose pose;
    Obb box;
    std::string text;  ///< Its size, or why there is none.

    void point_at(const World& world, const Ray& ray);
    void draw(Frame& frame, vec3 color) const;
};

}  // namespace diorama
