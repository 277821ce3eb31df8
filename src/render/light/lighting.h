// All the light of a frame: the sun with its shadows, and the baked light of sky, lamps and walls.
#pragma once

#include "render/light/light_volume.h"
#include "render/light/sun_shadow.h"

namespace diorama {

class Lighting {
public:
    /// `fixed_revision` differs whenever the fixed items do.
    void update(const Frame& frame, std::span<const SceneItem> items, std::uint64_t fixed_revision,
                const QualityBudget& budget, const std::optional<CutawayCut>& cutaway, ShaderLibrary& shaders);

    unsigned features() const { return budget_.shadow_blur_texels > 0 ? feature::soft_shadows : 0; }
    void set_uniforms(Program& program) const;
    void set_sky_uniforms(Program& program) const;

private:
    /// All that the baked light depends on.
    struct BakeKey {
        std::uint64_t fixed_revision = 0;
        float wall_yaw = 0;
        vec3 toward_sun{0};
        int cells = 0;
        bool shadows = false;

        bool operator==(const BakeKey&) const = default;
    };

    SunShadow sun_shadow_;
    LightVolume volume_;
    BakeKey baked_;
    Aabb fixed_bounds_;
    QualityBudget budget_;
    float exposure_ = 1;
    bool backdrop_ = false;
};

}  // namespace diorama
