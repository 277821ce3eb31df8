// What one view draws, and in which order.
#pragma once

#include "render/occlusion_buffer.h"
#include "render/surface_painter.h"
#include "techniques/visibility/box_batch.h"

namespace diorama {

/// Options for software renderers, where shading pixels costs more than extra work on the CPU.
struct SoftwareOptions {
    /// Gives each panel (see `Chunk::normal`) that is large on screen its own draw call, with a cheaper
    /// shader.
    bool lone_panels = false;
    /// Occlusion culling, with panels as occluders. Not valid with MSAA, whose samples can see between pixel
    /// centres.
    bool occlusion = false;
};

struct LonePanel {
    SurfaceRef surface;  ///< Has exactly one chunk.
    ScreenRect rect;     ///< Bounds its visible pixels.
};

struct TransparentDraw {
    enum class Kind {
        glass,   ///< One surface of a transparent material.
        fringe,  ///< The soft edges that a texture or the hole leaves on a solid surface.
        /// All faded surfaces of one object, or of the camera's occluders. Only the nearest layer is drawn.
        faded,
    };
    Kind kind = Kind::glass;
    std::vector<SurfaceRef> surfaces;
    Obb box;
};

struct DrawOrder {
    /// Large, cheap opaque surfaces that were not used for occlusion culling. Their depth is drawn first.
    std::vector<SurfaceRef> depth_prepass;
    std::vector<SurfaceRef> solid;             ///< Front to back, to limit overdraw.
    std::vector<LonePanel> panels;             ///< Drawn after `solid`, which is mostly in front of them.
    std::vector<const SceneItem*> shown;       ///< The items of `solid` and `panels`.
    std::vector<SurfaceRef> outlined;          ///< Solid surfaces of the items that have a silhouette.
    std::vector<TransparentDraw> transparent;  ///< Back to front, for alpha blending.
    ScreenRect sky;                            ///< Bounds the visible sky pixels.
    std::optional<OcclusionBuffer> occlusion;

    bool hides(const Obb& box) const { return occlusion && occlusion->hides(box); }
};

DrawOrder order_for_view(std::span<const SceneItem> items, const BoxBatch& boxes, const ViewSetup& view,
                         const SurfacePainter& painter, SoftwareOptions software);

}  // namespace diorama
