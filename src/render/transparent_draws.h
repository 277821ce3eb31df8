// The transparent draws of a view, sorted back to front for alpha blending.
#pragma once

#include "render/surface_painter.h"

namespace diorama {

struct TransparentDraw {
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
std::vector<TransparentDraw> find_transparent_draws(std::span<const SceneItem* const> seen,
                                                    const ViewSetup& view, const SurfacePainter& painter);

}  // namespace diorama
