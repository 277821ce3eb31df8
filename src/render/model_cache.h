// The GPU's copies of models and textures, kept for as long as the originals live.
#pragma once

#include <map>

#include "core/model.h"
#include "render/gl_objects.h"

namespace diorama {

/// A short run of a surface's triangles, so that a room that is one mesh can be culled too.
struct Chunk {
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    Aabb bounds;
};

struct GpuSurface {
    const Material* material = nullptr;
    const GlTexture* texture = nullptr;
    vec3 mean_texel{1};  ///< In linear light.
    float area = 0;
    float facet_area = 0;  ///< The mean of its triangles.
    Aabb bounds;
    std::vector<Chunk> chunks;
};

struct GpuModel {
    std::uint64_t serial = 0;  ///< Unlike an address, never used twice.
    GlVertexArray vertex_array;
    std::vector<GlBuffer> buffers;
    std::vector<bool> flipped;  ///< For each triangle: the GPU has it wound the other way.
    std::vector<std::vector<GpuSurface>> parts;
    std::vector<Chunk> creases;  ///< For each part, a run of lines; see creases.h.
};

class ModelCache {
public:
    /// `anisotropic` keeps textures sharp at a slant, where the device can.
    explicit ModelCache(bool anisotropic) : anisotropic_(anisotropic) {}

    /// Uploads the model the first time. The result lives as long as the model does.
    const GpuModel& get(const ModelPtr& model);
    void release_unused();

private:
    const GlTexture& get(const std::shared_ptr<const Texture>& texture);

    template <typename Key, typename Value>
    using WeakMap = std::map<std::weak_ptr<const Key>, Value, std::owner_less<>>;

    WeakMap<Model, GpuModel> models_;
    WeakMap<Texture, GlTexture> textures_;
    std::uint64_t uploads_ = 0;
    bool anisotropic_;
};

}  // namespace diorama
