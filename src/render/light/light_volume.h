// The soft light of a scene as one 3D texture: six slabs, one for each way that a surface can look.
// shaders/light.glsl reads it, for what moves as well as for what is fixed.
#pragma once

#include "render/light/light_bake.h"
#include "render/shader_library.h"

namespace diorama {

/// The light in one plane of the grid. A face in that plane reads four texels of it, in place of eight.
struct LightSlice {
    const GlTexture* texture = nullptr;
    mat4 texture_from_world{1};
};

class LightVolume {
public:
    /// How far off a flat face its light is read, in cells.
    static constexpr float sample_lift = 0.3F;

    void upload(BakedLight light);
    void bind() const { bind_texture(TextureUnit::light_volume, GL_TEXTURE_3D, texture_); }
    float vastness() const { return light_.vastness; }
    void set_uniforms(Program& program) const;

    /// For a flat face that looks along `normal` and fills `box`. Nothing unless it lies along the grid.
    std::optional<LightSlice> slice_for(vec3 normal, const Obb& box);

private:
    void upload_slice(int face, int depth) const;

    GlTexture texture_;
    BakedLight light_;
    std::map<std::pair<int, int>, GlTexture> slices_;  ///< By face, and by depth in fractions of a cell.
};

}  // namespace diorama
