// What one view draws, and in which order.
#pragma once

#include "render/occlusion_buffer.h"
#include "render/surface_painter.h"
#include "techniques/visibility/box_batch.h"

namespace diorama {

/// Options for software renderers, where shading pixels costs more than extra work on the CPU.
struct SoftwareOptions {
    /// A panel that is large on screen gets a draw call of its own, with a cheaper shader.
    bool lone_panels = false;
    /// Occlusion culling by panels. Not valid with multisampling, whose samples can see between pixel
    /// centres.
    bool occlusion = false;
};

struct LonePanel {
    SurfaceRef surface;  ///< With one chunk.
    ScreenRect rect;     ///< Bounds its visible pixels.
};

struct TransparentDraw {
    enum class Kind {
        glass,   ///< One surface of a see-through material.
        fringe,  ///< The soft edges that a texture or the hole leaves on a solid surface.
        faded,   ///< All the faded surfaces of one object, or of the camera's occluders, of which only the
                 ///< nearest show.
    };
    Kind kind = Kind::glass;
    std::vector<SurfaceRef> surfaces;
    Obb box;
};

struct DrawOrder {
    /// Large, cheap opaque surfaces that occlusion culling has not used. Their depth is drawn first.
    std::vector<SurfaceRef> depth_prepass;
    std::vector<SurfaceRef> solid;             ///< Front to back, to limit overdraw.
    std::vector<LonePanel> panels;             ///< After `solid`, which is mostly in front of them.
    std::vector<const SceneItem*> shown;       ///< The items of `solid` and `panels`.
    std::vector<SurfaceRef> outlined;          ///< Solid surfaces of the items that have a silhouette.
    std::vector<TransparentDraw> transparent;  ///< Back to front, for alpha blending.
    ScreenRect sky;                            ///< Bounds its visible pixels.
    std::optional<OcclusionBuffer> occlusion;

    bool hides(const Obb& box) const { return occlusion && occlusion->hides(box); }
};

DrawOrder order_for_view(std::span<const SceneItem> items, const BoxBatch& boxes, const ViewSetup& view,
                         const SurfacePainter& painter, SoftwareOptions software);

}  // namespace diorama
