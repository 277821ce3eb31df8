// Draws a frame's tree of views into the bound target, by walking the passes of techniques/drawing/passes.h.
#pragma once

#include "render/draw_order.h"
#include "render/light/lighting.h"
#include "render/stream_mesh.h"
#include "render/view_tree.h"

namespace diorama {

enum class Background { sky, transparent };

/// What a pass draws, and with what.
struct PassInput {
    const Frame& frame;
    std::span<const SceneItem> items;
    std::optional<CutawayCut> cutaway;
    const RenderTarget& target;
    ShaderLibrary& shaders;
    StreamMesh& stream;
    SoftwareOptions software;
    Background background = Background::sky;
};

/// Lit, with sky, rims, silhouettes and lines.
RenderStats draw_picture(const PassInput& input, Lighting& lighting);

/// Red is the light that arrives from `objects`, green the part of it that comes through a gate.
/// Returns the views, and which of them show.
ViewTree draw_coverage(const PassInput& input, std::span<const ObjectId> objects);

/// The same with nothing in the way, in the views that show. `input` holds only the objects' items.
void draw_unhidden_coverage(const PassInput& input, const ViewTree& views);

}  // namespace diorama
