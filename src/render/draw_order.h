// What one view draws, and in which order.
#pragma once

#include "render/veils.h"
#include "techniques/visibility/box_batch.h"

namespace diorama {

/// Ways to spend time on the CPU so that fewer pixels are shaded.
struct Thrift {
    /// A panel that is large on screen is drawn alone, in its own turn and by a cheaper shader.
    bool lone_panels = false;
    /// What panels hide is left out. It does not hold with multisampling, which sees gaps between pixels.
    bool occlusion = false;
};

struct LonePanel {
    SurfaceRef surface;  ///< With one chunk.
    ScreenRect rect;     ///< Holds all that shows of it.
};

struct DrawOrder {
    /// Solid surfaces that hide much and cost little, yet have culled nothing: their depth goes first.
    std::vector<SurfaceRef> screens;
    std::vector<SurfaceRef> solid;        ///< Front to back, so that little is shaded twice.
    std::vector<LonePanel> panels;        ///< After `solid`, which mostly stands before them.
    std::vector<const SceneItem*> shown;  ///< The items of `solid` and `panels`.
    std::vector<SurfaceRef> outlined;     ///< Solid surfaces of the items that have a silhouette.
    std::vector<Veil> veils;
    ScreenRect sky;  ///< Holds all that shows of it.
};

DrawOrder order_for_view(std::span<const SceneItem> items, const BoxBatch& boxes, const ViewSetup& view,
                         const SurfacePainter& painter, Thrift thrift);

}  // namespace diorama
