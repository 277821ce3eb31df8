// The soft light of a scene as one 3D texture: six slabs, one for each way that a surface can look.
// shaders/light.glsl reads it, for what moves as well as for what is fixed.
#pragma once

#include "render/light/light_bake.h"
#include "render/shader_library.h"

namespace diorama {

class LightVolume {
public:
    void upload(const BakedLight& light);
    void bind() const { bind_texture(TextureUnit::light_volume, GL_TEXTURE_3D, texture_); }
    void set_uniforms(Program& program) const;

private:
    GlTexture texture_;
    mat4 cell_from_world_{1};
    mat3 axes_from_world_{1};
    vec3 size_{1};
};

}  // namespace diorama
