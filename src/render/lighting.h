// All the light of a frame: the sun with its shadows, and the baked light of sky, lamps and walls.
#pragma once

#include "render/quality.h"
#include "render/stream_mesh.h"
#include "render/sun_shadow.h"

namespace diorama {

class Lighting {
public:
    void update(const Frame& frame, std::span<const SceneItem> items, const QualityBudget& budget,
                const std::optional<CutawayCut>& cutaway, ShaderLibrary& shaders);

    unsigned features() const { return budget_.shadow_blur_texels > 0 ? feature::soft_shadows : 0; }
    void set_uniforms(Program& program) const;
    void set_sky_uniforms(Program& program) const;
    void draw_contact_shadows(const ViewSetup&, const RenderTarget&, ShaderLibrary&, StreamMesh&) {}

private:
    SunShadow sun_shadow_;
    QualityBudget budget_;
    vec3 toward_sun_{0};
    float exposure_ = 1;
    bool backdrop_ = false;
};

}  // namespace diorama
