// The GPU's copies of models and textures, kept for as long as the originals live.
#pragma once

#include <map>

#include "render/gl_objects.h"
#include "render/mesh_layout.h"

namespace diorama {

struct GpuSurface : SurfaceLayout {
    const GlTexture* texture = nullptr;
    vec3 mean_texel{1};  ///< In linear light.
};

struct LineRun {
    GLint first = 0;
    GLsizei count = 0;
};

struct GpuModel {
    std::uint64_t serial = 0;  ///< Unlike an address, never used twice.
    GlVertexArray vertex_array;
    std::vector<GlBuffer> buffers;
    std::vector<std::uint32_t> indices;  ///< As the chunks count them.
    std::vector<std::vector<GpuSurface>> parts;
    GlVertexArray crease_array;
    std::vector<LineRun> creases;  ///< One for each part; see creases.h.
    bool is_blank = false;
};

class ModelCache {
public:
    /// A GPU keeps textures sharp at a slant, which a `software` renderer cannot afford.
    explicit ModelCache(bool software) : software_(software) {}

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
    bool software_;
};

}  // namespace diorama
