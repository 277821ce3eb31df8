// What the sun's own shadow map and those of its beams share: the texture, and how casters are drawn and
// read.
#pragma once

#include "render/stream_mesh.h"
#include "render/surface_painter.h"

namespace diorama {

struct ShadowMap {
    GlTexture depth;
    GlFramebuffer framebuffer;

    /// Square, and bound to `unit` afterwards.
    void allocate(TextureUnit unit, int size) const;
};

/// Items that a gate slices count as moving, so that their planes are looked at every frame.
inline bool is_fixed_caster(const DrawItem& item) {
    return item.fixed && !item.slices[0] && !item.slices[1];
}

/// Draws depth into the bound map, through an orthographic view.
class CasterPainter {
public:
    CasterPainter(const std::optional<CutawayCut>& cutaway, ShaderLibrary& shaders, StreamMesh& stream);
    ~CasterPainter();
    CasterPainter(const CasterPainter&) = delete;
    CasterPainter& operator=(const CasterPainter&) = delete;

    void draw(std::span<const SceneItem* const> casters, const ViewSetup& view);
    /// An open portal throws a shadow: the light that it takes goes elsewhere.
    void draw(std::span<const Opening> openings, const ViewSetup& view);
    /// Takes away all that was drawn within the outline.
    void erase(const Polygon& outline, const ViewSetup& view);

private:
    void fill(std::span<const Polygon> polygons, const ViewSetup& view);

    const std::optional<CutawayCut>& cutaway_;
    ShaderLibrary& shaders_;
    StreamMesh& stream_;
};

/// How a surface finds its place in a map.
struct ShadowLookup {
    mat4 map_from_world{1};
    float lift = 0;   ///< Along the surface's normal.
    float reach = 0;  ///< Of the filter. Both are in metres.

    static ShadowLookup of(const Camera& camera, int size, float blur_texels);
};

}  // namespace diorama
