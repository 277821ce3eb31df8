// The GPU's copies of models and textures, kept for as long as the originals live.
#pragma once

#include <map>

#include "core/frame.h"
#include "core/tasks.h"
#include "render/gl_objects.h"
#include "render/lod/mesh_lods.h"

namespace diorama {

struct GpuSurface : SurfaceLayout {
    const GlTexture* texture = nullptr;
    const GlTexture* normal_map = nullptr;
    const GlTexture* roughness_map = nullptr;
    const GlTexture* emission_map = nullptr;
    bool is_pixel_art = false;
    bool is_paint = false;
    vec3 mean_texel{1};     ///< In linear light.
    vec3 mean_emission{1};  ///< The mean of the texture that multiplies the emission.
    std::optional<SurfaceLods> lods;
};

struct LineRun {
    GLint first = 0;
    GLsizei count = 0;
};

struct GpuModel {
    std::uint64_t serial = 0;  ///< A unique id. Unlike an address, it is never reused.
    GlVertexArray vertex_array;
    std::vector<GlBuffer> buffers;
    GlBuffer index_buffer;
    std::vector<std::uint32_t> indices;  ///< The CPU copy of the indices that the chunks refer to.
    std::vector<std::vector<GpuSurface>> parts;
    GlVertexArray crease_array;
    std::vector<LineRun> creases;  ///< One for each part; see creases.h.
    bool is_blank = false;
    /// For each part, the lights nearest to it. They move and disappear with the part.
    std::vector<std::vector<Light>> lights;
    bool has_bone_weights = false;
    bool lacks_lods = false;  ///< It has a dense surface whose LODs have not been started.
};

class ModelCache {
public:
    /// Anisotropic filtering is used except with a `software` renderer, which cannot afford it.
    explicit ModelCache(bool software) : software_(software) {}
    ~ModelCache() { cancelled_ = true; }

    /// Uploads the model the first time. The result lives as long as the model does.
    const GpuModel& get(const ModelPtr& model);
    /// The item's part with its paint applied, as a one-part model.
    const ModelPtr& painted(const DrawItem& item);
    /// The skin's bone matrices as a texture, three texels per bone. Also uploads the model's bone weights.
    const GlTexture& get(const ModelPtr& model, const std::shared_ptr<const Skin>& skin);
    void release_unused();
    /// Frees everything. Each model is uploaded again when it is next drawn.
    void release_all();

    /// Collects the LODs that the background task has finished, and starts it on the next dense model.
    void advance_lods();
    /// Waits until every dense model has its LODs.
    void finish_lods();

private:
    struct GpuTexture {
        GlTexture texture;
        StoredImage image;
        bool looks_like_pixel_art = false;
        vec3 mean_color{1};
    };

    struct Painted {
        std::weak_ptr<const Model> source;
        std::uint32_t part = 0;
        vec3 scale{1};
        ModelPtr model;
        int idle_frames = 0;
    };

    void upload_textures(const Model& model);
    void take_lods();
    void add_maps(GpuSurface& surface);

    template <typename Key, typename Value>
    using WeakMap = std::map<std::weak_ptr<const Key>, Value, std::owner_less<>>;

    WeakMap<Model, GpuModel> models_;
    WeakMap<Texture, GpuTexture> textures_;
    /// Textures released since the last frame. A reloaded room reuses them.
    std::vector<GpuTexture> orphans_;
    WeakMap<Finish, std::vector<Painted>> painted_;
    WeakMap<Skin, GlTexture> skins_;
    std::uint64_t uploads_ = 0;
    bool software_;
    std::weak_ptr<const Model> simplifying_;
    std::atomic<bool> cancelled_{false};
    Task<MeshLods> lods_;  ///< Declared last, since the task reads `models_`.
};

}  // namespace diorama
