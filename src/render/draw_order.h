// What one view draws, and in which order.
#pragma once

#include "render/surface_painter.h"
#include "techniques/visibility/box_batch.h"

namespace diorama {

struct SurfaceRef {
    const SceneItem* entry = nullptr;
    std::size_t index = 0;
};

/// Something that is blended over what lies behind it.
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

struct DrawOrder {
    std::vector<SurfaceRef>
        screens;  ///< The solid ones that hide much and cost little: their depth goes first.
    std::vector<SurfaceRef> solid;  ///< Front to back with the screens last, so that little is shaded twice.
    std::vector<SurfaceRef> outlined;  ///< Solid surfaces of the items that have a silhouette.
    std::vector<Veil> veils;           ///< Back to front.
};

DrawOrder order_for_view(std::span<const SceneItem> items, const BoxBatch& boxes, const ViewSetup& view,
                         const SurfacePainter& painter);

}  // namespace diorama
