// The sun's shadow map. What is fixed is drawn into it once; what moves is drawn over a copy of that.
#pragma once

#include "render/surface_painter.h"

namespace diorama {

class SunShadow {
public:
    /// Brings the map up to date and binds it. `size` is in texels; with no `items` nothing is in shadow.
    void update(std::span<const SceneItem> items, const Aabb& region, vec3 toward_sun, int size,
                const std::optional<CutawayCut>& cutaway, ShaderLibrary& shaders);
    void set_uniforms(Program& program, float blur_texels) const;

private:
    using Slices = decltype(DrawItem::slices);
    struct Map {
        GlTexture depth;
        GlFramebuffer framebuffer;
        std::vector<CasterKey> casters;
        std::vector<Slices> slices;
    };

    void allocate(int size);

    Map fixed_;
    Map all_;
    int size_ = 0;
    Camera camera_;
    std::optional<CutawayCut> cutaway_;
    ScreenRect moving_rect_;  ///< Where `all_` differs from `fixed_`.
};

/// The space that needs shadows: the fixed items, and those that move near the camera.
Aabb shadow_region(std::span<const SceneItem> items, Aabb fixed, vec3 eye);

}  // namespace diorama
