#include "render/model_cache.h"

#include <algorithm>
#include <cassert>

#include "core/tasks.h"
#include "render/color.h"
#include "render/creases.h"
#include "render/mipmap.h"

namespace diorama {
namespace {

template <typename Vector>
void upload_attribute(GpuModel& gpu, GLuint location, const std::vector<Vector>& values) {
    if (values.empty()) return;
    fill_buffer(GL_ARRAY_BUFFER, gpu.buffers.emplace_back(), std::span(values), GL_STATIC_DRAW);
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, Vector::length(), GL_FLOAT, false, 0, nullptr);
}

void upload_creases(GpuModel& gpu, const std::vector<std::vector<CreaseEnd>>& creases) {
    std::vector<vec3> positions;
    std::vector<vec3> sides;
    std::vector<vec3> other_ends;
    for (const auto& ends : creases) {
        gpu.creases.push_back({static_cast<GLint>(positions.size()), static_cast<GLsizei>(ends.size())});
        for (std::size_t i = 0; i < ends.size(); ++i) {
            positions.push_back(ends[i].position);
            sides.push_back(ends[i].side);
            other_ends.push_back(ends[i ^ 1].position);
        }
    }
    glBindVertexArray(gpu.crease_array.id());
    upload_attribute(gpu, 0, positions);
    upload_attribute(gpu, 1, sides);
    upload_attribute(gpu, 4, other_ends);
}

vec3 mean_color(const Image& image) {
    constexpr std::size_t samples = 61;
    const std::size_t pixels = image.rgba.size() / 4;
    vec3 sum(0);
    for (std::size_t i = 0; i < samples && pixels > 0; ++i) {
        const std::uint8_t* pixel = &image.rgba[4 * (i * pixels / samples)];
        sum += to_linear(vec3(pixel[0], pixel[1], pixel[2]) / 255.0F);
    }
    return sum / static_cast<float>(samples);
}

// Every `step`-th pixel, for an image that is larger than the device takes.
Image thinned(const Image& image, int step) {
    Image result{(image.width + step - 1) / step, (image.height + step - 1) / step};
    for (std::size_t y = 0; y < static_cast<std::size_t>(image.height); y += step) {
        for (std::size_t x = 0; x < static_cast<std::size_t>(image.width); x += step) {
            const std::uint8_t* pixel = &image.rgba[4 * (y * image.width + x)];
            result.rgba.insert(result.rgba.end(), pixel, pixel + 4);
        }
    }
    return result;
}

// Plain RGBA8, decoded in the shader: software renderers filter sRGB formats far more slowly.
void upload_level(const Image& image, int level, bool smaller_too) {
    glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.rgba.data());
    if (smaller_too && std::max(image.width, image.height) > 1) upload_level(halved(image), level + 1, true);
}

// Nearly every driver has this extension. One without it leaves `most` at 0, and notes an error.
void filter_anisotropically() {
    constexpr GLenum anisotropy = 0x84FE;
    constexpr GLenum max_anisotropy = 0x84FF;
    const GLint most = gl_integer(max_anisotropy);
    if (most > 1) glTexParameteri(GL_TEXTURE_2D, anisotropy, std::min(most, 8));
}

void upload_image(const Image& image, bool software) {
    const int step = (std::max(image.width, image.height) - 1) / gl_integer(GL_MAX_TEXTURE_SIZE) + 1;
    if (step > 1) return upload_image(thinned(image, step), software);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    // To make mipmaps, a software renderer would compile up to eight shaders at every start.
    upload_level(image, 0, software);
    if (software) return;
    glGenerateMipmap(GL_TEXTURE_2D);
    filter_anisotropically();
}

}  // namespace

const GpuModel& ModelCache::get(const ModelPtr& model) {
    assert(model && model->normals.size() == model->positions.size());
    if (const auto found = models_.find(model); found != models_.end()) return found->second;
    GpuModel& gpu = models_[model];
    gpu.serial = ++uploads_;
    Task laid_out([&] { return lay_out_mesh(*model); });
    upload_creases(gpu, find_creases(*model));
    glBindVertexArray(gpu.vertex_array.id());
    upload_attribute(gpu, 0, model->positions);
    upload_attribute(gpu, 1, model->normals);
    upload_attribute(gpu, 2, model->uvs);
    upload_attribute(gpu, 3, model->colors);
    MeshLayout layout = laid_out.take();
    gpu.indices = std::move(layout.indices);
    fill_buffer<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, gpu.buffers.emplace_back(), gpu.indices,
                               GL_STATIC_DRAW);
    gpu.is_blank = is_blank(*model);
    for (auto& part : layout.parts) {
        auto& surfaces = gpu.parts.emplace_back();
        for (SurfaceLayout& surface : part) {
            GpuSurface& added = surfaces.emplace_back(GpuSurface{std::move(surface)});
            if (!added.material->texture) continue;
            added.texture = &get(added.material->texture);
            added.mean_texel = mean_color(added.material->texture->image);
        }
    }
    return gpu;
}

const GlTexture& ModelCache::get(const std::shared_ptr<const Texture>& texture) {
    const auto [entry, is_new] = textures_.try_emplace(texture);
    if (is_new) {
        bind_texture(TextureUnit::material, GL_TEXTURE_2D, entry->second);
        upload_image(texture->image, software_);
    }
    return entry->second;
}

void ModelCache::release_unused() {
    const auto gone = [](const auto& entry) { return entry.first.expired(); };
    std::erase_if(models_, gone);
    std::erase_if(textures_, gone);
}

}  // namespace diorama
