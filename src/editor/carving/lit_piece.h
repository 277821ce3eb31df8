// Highlights the piece under the pointer that Make furniture would take.
#pragma once

#include "core/frame.h"
#include "world/world.h"

namespace diorama {

struct LitPiece {
    std::vector<std::uint32_t> shells;
    ModelPtr model;  ///< Null if there is no piece.
    Pose pose;
    Obb box;
    std::string text;  ///< The piece's size, or why there is no piece.

    void point_at(const World& world, const Ray& ray);
    void draw(Frame& frame, vec3 color) const;
};

}  // namespace diorama
