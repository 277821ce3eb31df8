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

/// Draws the lit picture, with sky, portal rims, silhouettes and debug lines.
RenderStats draw_picture(const PassInput& input, Lighting& lighting);

/// Draws the coverage image. Red is the light that arrives from `objects`, and green is the part of it that
/// comes through a portal. Returns the views, with the visible ones marked.
ViewTree draw_coverage(const PassInput& input, std::span<const ObjectId> objects);

/// Draws the coverage image with no occluders, in the visible `views`. `input` must hold only the objects'
/// items.
void draw_unhidden_coverage(const PassInput& input, const ViewTree& views);

}  // namespace diorama
