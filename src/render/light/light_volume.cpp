#include "render/light/light_volume.h"

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

constexpr int slices_per_cell = 32;

}  // namespace

void LightVolume::upload(BakedLight light) {
    bind();
    set_clamped_filter(GL_TEXTURE_3D, GL_LINEAR);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, light.size.x, light.size.y, light.size.z * face_count, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, light.texels.data());
    light_ = std::move(light);
    slices_.clear();
}

void LightVolume::set_uniforms(Program& program) const {
    const vec3 size = light_.size;
    program.set("u_cell_from_world", light_.cell_from_world);
    program.set("u_axes_from_world", glm::mat3_cast(glm::conjugate(light_.axes)));
    program.set("u_vastness", light_.vastness);
    program.set("u_cell_extent", 1.0F / (size * vec3(1, 1, face_count)));
}

std::optional<LightSlice> LightVolume::slice_for(vec3 normal, const Obb& box) {
    const vec3 way = glm::conjugate(light_.axes) * normal;
    const vec3 weights = glm::abs(way);
    const int axis = weights.x > 0.7F ? 0 : weights.y > 0.7F ? 1 : 2;
    const mat4 rows = glm::transpose(light_.cell_from_world);
    // In cells: how far its ends are out of the plane.
    const float slant = std::sqrt(weights[(axis + 1) % 3] * weights[(axis + 1) % 3] +
                                  weights[(axis + 2) % 3] * weights[(axis + 2) % 3]) *
                        glm::length(box.half_size) * glm::length(vec3(rows[axis]));
    if (!(weights[axis] > 0.9995F && slant < 0.1F)) return std::nullopt;

    const float cell = glm::dot(rows[axis], vec4(box.pose.position, 1)) + way[axis] * sample_lift;
    const float depth = std::clamp(cell, 0.0F, static_cast<float>(light_.size[axis] - 1));
    const std::pair key(face_of(axis, way[axis] < 0), static_cast<int>(std::lround(depth * slices_per_cell)));
    const auto [entry, is_new] = slices_.try_emplace(key);
    if (is_new) {
        bind_texture(TextureUnit::light_slice, GL_TEXTURE_2D, entry->second);
        upload_slice(key.first, key.second);
    }
    const auto across = [&](int other) {
        return (rows[other] + vec4(0, 0, 0, 0.5F)) / static_cast<float>(light_.size[other]);
    };
    return LightSlice{&entry->second,
                      glm::transpose(mat4(across((axis + 1) % 3), across((axis + 2) % 3), vec4(0), vec4(0)))};
}

void LightVolume::upload_slice(int face, int depth) const {
    const ivec3 size = light_.size;
    const ivec3 strides(1, size.x, size.x * size.y);
    const int axis = face / 2;
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    const int weight = depth % slices_per_cell;
    const int first = face * strides.z * size.z + depth / slices_per_cell * strides[axis];
    const int next = weight == 0 ? 0 : strides[axis];
    std::vector<glm::u8vec4> texels;
    texels.reserve(static_cast<std::size_t>(size[u]) * size[v]);
    for (int y = 0; y < size[v]; ++y) {
        for (int x = 0; x < size[u]; ++x) {
            const int i = first + x * strides[u] + y * strides[v];
            const glm::ivec4 sum = glm::ivec4(light_.texels[i]) * (slices_per_cell - weight) +
                                   glm::ivec4(light_.texels[i + next]) * weight;
            texels.emplace_back((sum + slices_per_cell / 2) / slices_per_cell);
        }
    }
    set_clamped_filter(GL_TEXTURE_2D, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size[u], size[v], 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
}

}  // namespace diorama
