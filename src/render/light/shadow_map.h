// Code shared by the sun's shadow map and the sunbeams' map: the texture, drawing casters, and lookups.
#pragma once

#include "render/stream_mesh.h"
#include "render/surface_painter.h"

namespace diorama {

struct ShadowMap {
    GlTexture depth;
    GlFramebuffer framebuffer;

    /// Allocates a square map, and leaves it bound to `unit`.
    void allocate(TextureUnit unit, int size) const;
};

/// Items that a portal clips count as moving, so that their clip planes are checked every frame.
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
    /// Draws open portals as casters, because the light that enters them goes elsewhere.
    void draw(std::span<const Opening> openings, const ViewSetup& view);
    /// Erases everything that was drawn within the outline.
    void erase(const Polygon& outline, const ViewSetup& view);

private:
    void fill(std::span<const Polygon> polygons, const ViewSetup& view);

    const std::optional<CutawayCut>& cutaway_;
    ShaderLibrary& shaders_;
    StreamMesh& stream_;
};

/// The parameters for looking up a surface in a shadow map.
struct ShadowLookup {
    mat4 map_from_world{1};
    float lift = 0;   ///< The offset along the surface's normal, in metres.
    float reach = 0;  ///< The filter radius, in metres.

    static ShadowLookup of(const Camera& camera, int size, float blur_texels);
};

}  // namespace diorama
