#include "render/light/light_volume.h"

namespace diorama {

void LightVolume::upload(const BakedLight& light) {
    bind();
    set_clamped_filter(GL_TEXTURE_3D, GL_LINEAR);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, light.size.x, light.size.y, light.size.z * face_count, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, light.texels.data());
    cell_from_world_ = light.cell_from_world;
    axes_from_world_ = glm::mat3_cast(glm::conjugate(light.axes));
    size_ = light.size;
}

void LightVolume::set_uniforms(Program& program) const {
    program.set("u_cell_from_world", cell_from_world_);
    program.set("u_axes_from_world", axes_from_world_);
    program.set("u_last_cell", size_ - 1.0F);
    program.set("u_cell_extent", 1.0F / (size_ * vec3(1, 1, face_count)));
}

}  // namespace diorama
