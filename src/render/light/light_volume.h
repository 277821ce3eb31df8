// The baked soft light as one 3D texture, with a slab for each of the six face directions. shaders/light.glsl
// samples it for both moving and fixed objects.
#pragma once

#include "render/light/light_bake.h"
#include "render/shader_library.h"

namespace diorama {

/// A 2D slice of the light grid. A face in that plane filters four texels instead of eight.
struct LightSlice {
    const GlTexture* texture = nullptr;
    mat4 texture_from_world{1};
};

class LightVolume {
public:
    /// How far in front of a flat face its light is sampled, in cells.
    static constexpr float sample_lift = 0.3F;

    void upload(BakedLight light);
    void bind() const { bind_texture(TextureUnit::light_volume, GL_TEXTURE_3D, texture_); }
    float vastness() const { return light_.vastness; }
    void set_uniforms(Program& program) const;

    /// The slice for a flat face with this normal that fills `box`. Unset unless the face is aligned with the
    /// grid.
    std::optional<LightSlice> slice_for(vec3 normal, const Obb& box);

private:
    void upload_slice(int face, int depth) const;

    GlTexture texture_;
    BakedLight light_;
    std::map<std::pair<int, int>, GlTexture> slices_;  ///< By face, and by depth in fractions of a cell.
};

}  // namespace diorama
