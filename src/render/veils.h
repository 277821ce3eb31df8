// What is blended over the solid surfaces of a view, and in which order.
#pragma once

#include "render/surface_painter.h"

namespace diorama {

struct Veil {
    enum class Kind {
        glass,   ///< One surface of a see-through material.
        fringe,  ///< The soft edges that a texture or the hole leaves on a solid surface.
        faded,   ///< All the faded surfaces of one object, of which only the nearest show.
    };
    Kind kind = Kind::glass;
    std::vector<SurfaceRef> surfaces;
    Obb box;
};

/// From back to front.
std::vector<Veil> find_veils(std::span<const SceneItem* const> seen, const ViewSetup& view,
                             const SurfacePainter& painter);

}  // namespace diorama
