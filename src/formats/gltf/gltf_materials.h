// glTF's materials, with the extensions that change how they look.
#pragma once

#include "formats/gltf/document.h"

namespace diorama::gltf {

/// Which of a primitive's UV sets a map uses, and their transform.
struct UvSource {
    int set = 0;
    glm::mat3x2 transform{1};

    /// Transforms a UV, and flips it so that v = 0 is the bottom of the image.
    vec2 apply(vec2 uv) const {
        const vec2 moved = transform * vec3(uv, 1);
        return {moved.x, 1 - moved.y};
    }
};

/// Adds materials, and their images, to a draft as they are asked for.
class GltfMaterials {
public:
    struct Use {
        std::uint32_t material = 0;  ///< An index into the draft's materials.
        UvSource uvs;                ///< Shared by all the material's maps.
    };

    GltfMaterials(GltfDocument& document, SceneDraft& draft) : document_(document), draft_(draft) {}

    /// Converts a material on first use. Pass -1 for a primitive with no material.
    Use use(int index, bool has_colors);

private:
    DraftMaterial convert(const tinygltf::Material& given);
    void convert_specular_glossiness(const tinygltf::Value& given, DraftMaterial& draft);
    std::uint32_t map(int texture, int set, const tinygltf::Value& transform);
    std::uint32_t map(const tinygltf::Value& info);
    template <typename Info>
    std::uint32_t map(const Info& info) {
        return map(info.index, info.texCoord, extension(info.extensions, "KHR_texture_transform"));
    }

    GltfDocument& document_;
    SceneDraft& draft_;
    std::map<int, Use> uses_;
    std::map<int, std::uint32_t> images_;
    std::optional<UvSource> uvs_;  ///< From the first map of the material being converted.
    bool left_out_map_ = false;
};

}  // namespace diorama::gltf
