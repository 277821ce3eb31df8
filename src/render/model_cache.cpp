#include "render/model_cache.h"

#include <algorithm>
#include <cassert>
#include <deque>
#include <utility>

#include "core/painted_part.h"
#include "core/submodel.h"
#include "core/tasks.h"
#include "render/color.h"
#include "render/creases.h"
#include "render/mipmap.h"
#include "render/pixel_art.h"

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

std::vector<std::vector<Light>> lights_by_part(const Model& model) {
    std::vector<std::vector<Light>> lights(model.parts.size());
    for (const Light& light : model.lights) {
        if (!model.parts.empty()) lights[part_around(model, light.position)].push_back(light);
    }
    return lights;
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

using Mipmap = std::vector<std::shared_ptr<const Image>>;

// To make the smaller levels, a software renderer would compile up to eight shaders at every start.
Mipmap mipmap_of(const Texture& texture, int largest, bool all_levels) {
    Mipmap levels{texture.image.pixels()};
    const auto side = [&] { return std::max(levels.back()->width, levels.back()->height); };
    if (side() > largest)
        levels[0] = std::make_shared<Image>(thinned(*levels[0], (side() - 1) / largest + 1));
    while (all_levels && side() > 1) levels.push_back(std::make_shared<Image>(halved(*levels.back())));
    return levels;
}

// Nearly every driver has this extension. One without it leaves `most` at 0, and notes an error.
void filter_anisotropically() {
    constexpr GLenum anisotropy = 0x84FE;
    constexpr GLenum max_anisotropy = 0x84FF;
    const GLint most = gl_integer(max_anisotropy);
    if (most > 1) glTexParameteri(GL_TEXTURE_2D, anisotropy, std::min(most, 8));
}

// Plain RGBA8, decoded in the shader: software renderers filter sRGB formats far more slowly.
void upload_mipmap(const Mipmap& levels, bool software) {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    for (int i = 0; i < std::ssize(levels); ++i) {
        glTexImage2D(GL_TEXTURE_2D, i, GL_RGBA8, levels[i]->width, levels[i]->height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, levels[i]->rgba.data());
    }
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
    upload_textures(*model);
    MeshLayout layout = laid_out.take();
    gpu.indices = std::move(layout.indices);
    fill_buffer<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, gpu.index_buffer, gpu.indices, GL_STATIC_DRAW);
    gpu.is_blank = is_blank(*model);
    for (auto& part : layout.parts) {
        auto& surfaces = gpu.parts.emplace_back();
        for (SurfaceLayout& surface : part) {
            gpu.lacks_lods |= is_dense(surface);
            add_maps(surfaces.emplace_back(GpuSurface{std::move(surface)}));
        }
    }
    gpu.lights = lights_by_part(*model);
    return gpu;
}

const ModelPtr& ModelCache::painted(const DrawItem& item) {
    // Only an image depends on the scale, which changes in every frame of a drag.
    const bool has_image =
        std::ranges::any_of(item.finish->coats, [](const Coat& coat) { return !!coat.image; });
    const vec3 scale = has_image ? item.scale : vec3(1);
    std::vector<Painted>& known = painted_[item.finish];
    for (Painted& each : known) {
        if (each.part != item.part || each.scale != scale || each.source.lock() != item.model) continue;
        each.idle_frames = 0;
        return each.model;
    }
    const PaintedPart made = painted_part(*item.model, item.model->parts[item.part], *item.finish, scale);
    get(made.model);
    for (GpuSurface& surface : models_.at(made.model).parts.front())
        surface.is_paint = made.is_paint[surface.material - made.model->materials.data()];
    return known.emplace_back(Painted{item.model, item.part, scale, made.model}).model;
}

void ModelCache::add_maps(GpuSurface& surface) {
    const Material& material = *surface.material;
    const auto map = [&](const TexturePtr& texture) {
        return texture ? &textures_.at(texture).texture : nullptr;
    };
    surface.texture = map(material.texture);
    surface.normal_map = map(material.normal_map);
    surface.roughness_map = map(material.roughness_metal_map);
    surface.emission_map = map(material.emission_map);
    if (material.texture) {
        surface.is_pixel_art =
            material.texture->nearest || textures_.at(material.texture).looks_like_pixel_art;
        surface.mean_emission = surface.mean_texel = textures_.at(material.texture).mean_color;
    }
    if (material.emission_map) surface.mean_emission = textures_.at(material.emission_map).mean_color;
}

void ModelCache::upload_textures(const Model& model) {
    std::vector<TexturePtr> missing;
    for (const Material& material : model.materials) {
        for (const TexturePtr& texture :
             {material.texture, material.normal_map, material.roughness_metal_map, material.emission_map}) {
            if (!texture || textures_.contains(texture)) continue;
            const auto twin = std::ranges::find(orphans_, texture->image, &GpuTexture::image);
            if (twin == orphans_.end()) {
                textures_.try_emplace(texture);
                missing.push_back(texture);
                continue;
            }
            textures_.emplace(texture, std::move(*twin)).first->second.image = texture->image;
            std::swap(*twin, orphans_.back());
            orphans_.pop_back();
        }
    }
    if (missing.empty()) return;
    orphans_.clear();

    // Decoding the next few goes on meanwhile. More at once would only fill the memory.
    constexpr std::size_t most_ahead = 2;
    const int largest = gl_integer(GL_MAX_TEXTURE_SIZE);
    std::deque<std::pair<TexturePtr, Task<Mipmap>>> coming;
    const auto upload_next = [&] {
        const TexturePtr texture = coming.front().first;
        const Mipmap levels = coming.front().second.take();
        coming.pop_front();
        GpuTexture& gpu = textures_.at(texture);
        bind_texture(TextureUnit::material, GL_TEXTURE_2D, gpu.texture);
        upload_mipmap(levels, software_);
        gpu.image = texture->image;
        gpu.looks_like_pixel_art = looks_like_pixel_art(*levels[0]);
        gpu.mean_color = mean_color(*levels[0]);
    };
    for (const TexturePtr& texture : missing) {
        coming.emplace_back(texture, [=, this] { return mipmap_of(*texture, largest, software_); });
        if (coming.size() == most_ahead) upload_next();
    }
    while (!coming.empty()) upload_next();
}

const GlTexture& ModelCache::get(const ModelPtr& model, const std::shared_ptr<const Skin>& skin) {
    assert(skin->vertices->size() == model->positions.size());
    get(model);
    if (GpuModel& gpu = models_.at(model); !std::exchange(gpu.has_bone_weights, true)) {
        std::vector<vec4> values(skin->vertices->size());
        glBindVertexArray(gpu.vertex_array.id());
        std::ranges::transform(*skin->vertices, values.begin(),
                               [](const SkinVertex& vertex) { return vec4(vertex.bones); });
        upload_attribute(gpu, 5, values);
        std::ranges::transform(*skin->vertices, values.begin(), &SkinVertex::weights);
        upload_attribute(gpu, 6, values);
    }
    const auto [entry, is_new] = skins_.try_emplace(skin);
    if (!is_new) return entry->second;
    std::vector<glm::mat3x4> rows(skin->bones.size());
    std::ranges::transform(skin->bones, rows.begin(),
                           [](const mat4& bone) { return glm::mat3x4(glm::transpose(bone)); });
    bind_texture(TextureUnit::bones, GL_TEXTURE_2D, entry->second);
    set_clamped_filter(GL_TEXTURE_2D, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 3, static_cast<GLsizei>(rows.size()), 0, GL_RGBA, GL_FLOAT,
                 rows.data());
    return entry->second;
}

void ModelCache::release_unused() {
    const auto gone = [](const auto& entry) { return entry.first.expired(); };
    constexpr int most_idle_frames = 100;
    std::erase_if(painted_, gone);
    for (auto& [finish, known] : painted_) {
        for (Painted& each : known) ++each.idle_frames;
        std::erase_if(known, [](const Painted& each) { return each.idle_frames > most_idle_frames; });
    }
    // The work on its levels of detail reads a model's entry, and ends as soon as it finds the model gone.
    std::erase_if(models_, [&](const auto& entry) {
        if (!gone(entry)) return false;
        if (lods_.pending() && simplifying_.expired()) take_lods();
        return true;
    });
    orphans_.clear();
    for (auto entry = textures_.begin(); entry != textures_.end();) {
        const auto here = entry++;
        if (gone(*here)) orphans_.push_back(std::move(textures_.extract(here).mapped()));
    }
    std::erase_if(skins_, gone);
}

void ModelCache::release_all() {
    if (lods_.pending()) take_lods();
    painted_.clear();
    models_.clear();
    textures_.clear();
    orphans_.clear();
    skins_.clear();
}

void ModelCache::advance_lods() {
    if (lods_.ready()) take_lods();
    if (lods_.pending()) return;
    const auto next =
        std::ranges::find_if(models_, [](const auto& entry) { return entry.second.lacks_lods; });
    if (next == models_.end()) return;
    GpuModel& gpu = next->second;
    gpu.lacks_lods = false;
    simplifying_ = next->first;
    std::vector<const SurfaceLayout*> dense;
    for (const auto& part : gpu.parts) {
        for (const GpuSurface& surface : part) {
            if (is_dense(surface)) dense.push_back(&surface);
        }
    }
    lods_ = Task([this, model = simplifying_, indices = std::span(gpu.indices), dense = std::move(dense)] {
        try {
            return build_lods(model, indices, dense, cancelled_);
        } catch (const std::bad_alloc&) {
            return MeshLods();  // The full mesh can still be drawn.
        }
    });
}

void ModelCache::finish_lods() {
    for (advance_lods(); lods_.pending(); advance_lods()) take_lods();
}

void ModelCache::take_lods() {
    MeshLods made = lods_.take();
    if (made.surfaces.empty() || simplifying_.expired()) return;
    GpuModel& gpu = models_.at(simplifying_);
    const auto full = static_cast<GLsizeiptr>(std::span(gpu.indices).size_bytes());
    const auto added = static_cast<GLsizeiptr>(std::span(made.indices).size_bytes());
    glBindBuffer(GL_COPY_WRITE_BUFFER, gpu.index_buffer.id());
    glBufferData(GL_COPY_WRITE_BUFFER, full + added, nullptr, GL_STATIC_DRAW);
    glBufferSubData(GL_COPY_WRITE_BUFFER, 0, full, gpu.indices.data());
    glBufferSubData(GL_COPY_WRITE_BUFFER, full, added, made.indices.data());
    auto next = made.surfaces.begin();
    for (auto& part : gpu.parts) {
        for (GpuSurface& surface : part) {
            if (is_dense(surface)) surface.lods = std::move(*next++);
        }
    }
}

}  // namespace diorama
