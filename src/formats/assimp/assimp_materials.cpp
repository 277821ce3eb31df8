#include "formats/assimp/assimp_materials.h"

#include <algorithm>

#include "formats/model/shading.h"

namespace diorama::assimp {
namespace {

class MaterialReader {
public:
    MaterialReader(const aiScene& scene, const aiMaterial& given, Origin origin, SceneDraft& draft)
        : scene_(scene), given_(given), origin_(origin), draft_(draft) {}

    MaterialUse run() {
        DraftMaterial draft{.texture_replaces_color = true};
        Material& material = draft.material;
        material.name = given_.GetName().C_Str();
        if (material.name == AI_DEFAULT_MATERIAL_NAME) material.name.clear();
        material.color = color(AI_MATKEY_COLOR_DIFFUSE).value_or(material.color);
        // That of Maya's Stingray material, which is linear.
        if (const auto base = color(AI_MATKEY_BASE_COLOR)) material.color = srgb_from_linear(*base);
        material.emission = color(AI_MATKEY_COLOR_EMISSIVE).value_or(vec3(0));
        // Exporters disagree on which end is clear, and hardly any material is meant to be invisible.
        material.opacity = number(AI_MATKEY_OPACITY).value_or(1);
        if (material.opacity == 0) material.opacity = 1;

        MaterialImages& images = draft.images;
        images.color = map({aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});
        images.opacity = map({aiTextureType_OPACITY});
        images.emission = map({aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE});
        images.normal = map({aiTextureType_NORMAL_CAMERA, aiTextureType_NORMALS, aiTextureType_HEIGHT});
        if (images.opacity != no_index) material.opacity = 1;
        if (images.emission != no_index && material.emission == vec3(0)) material.emission = vec3(1);
        read_finish(draft);

        // COLLADA's `constant` has only an emission, and is how scans come.
        int shading = 0;
        given_.Get(AI_MATKEY_SHADING_MODEL, shading);
        if (shading == aiShadingMode_NoShading && !origin_.is_fbx) {
            material.unlit = true;
            if (material.emission != vec3(0)) material.color = std::exchange(material.emission, vec3(0));
            if (images.color == no_index) images.color = images.emission;
            images.emission = no_index;
        }
        use_.material = static_cast<std::uint32_t>(draft_.materials.size());
        draft_.materials.push_back(std::move(draft));
        return use_;
    }

private:
    std::optional<float> number(const char* key, unsigned type, unsigned index) const {
        ai_real value = 0;
        return given_.Get(key, type, index, value) == aiReturn_SUCCESS ? std::optional<float>(value)
                                                                       : std::nullopt;
    }

    std::optional<vec3> color(const char* key, unsigned type, unsigned index) const {
        aiColor3D value;
        if (given_.Get(key, type, index, value) != aiReturn_SUCCESS) return std::nullopt;
        const vec3 written(value.r, value.g, value.b);
        return origin_.from_blender ? srgb_from_linear(written) : written;
    }

    void read_finish(DraftMaterial& draft) {
        Material& material = draft.material;
        if (origin_.from_blender && origin_.is_fbx) {
            // It keeps its own numbers in Phong's slots.
            material.roughness = number(AI_MATKEY_ROUGHNESS_FACTOR).value_or(1);
            material.metallic = number(AI_MATKEY_REFLECTIVITY).value_or(0);
            draft.images.roughness = map({aiTextureType_SHININESS});
            draft.images.metal = map({aiTextureType_METALNESS});
            return;
        }
        draft.images.roughness = map({aiTextureType_DIFFUSE_ROUGHNESS});
        const auto metallic = number(AI_MATKEY_METALLIC_FACTOR);
        if (metallic || draft.images.roughness != no_index) {
            material.metallic = metallic.value_or(0);
            material.roughness = number(AI_MATKEY_ROUGHNESS_FACTOR).value_or(1);
            draft.images.metal = map({aiTextureType_METALNESS});
            return;
        }
        int shading = aiShadingMode_Phong;
        given_.Get(AI_MATKEY_SHADING_MODEL, shading);
        if (shading != aiShadingMode_Phong && shading != aiShadingMode_Blinn) return;
        const vec3 specular = color(AI_MATKEY_COLOR_SPECULAR).value_or(vec3(0)) *
                              number(AI_MATKEY_SHININESS_STRENGTH).value_or(1);
        material.roughness = roughness_from_phong(specular, number(AI_MATKEY_SHININESS).value_or(0));
    }

    /// The first of these that the material has. Its first map says which UVs all use.
    std::uint32_t map(std::initializer_list<aiTextureType> types) {
        for (const aiTextureType type : types) {
            aiString path;
            if (given_.Get(AI_MATKEY_TEXTURE(type, 0), path) != aiReturn_SUCCESS || path.length == 0)
                continue;
            if (!std::exchange(has_map_, true)) {
                int set = 0;
                given_.Get(AI_MATKEY_UVWSRC(type, 0), set);
                use_.uv_set = std::clamp(set, 0, AI_MAX_NUMBER_OF_TEXTURECOORDS - 1);
                given_.Get(AI_MATKEY_UVTRANSFORM(type, 0), use_.uv_transform);
            }
            return image(path.C_Str());
        }
        return no_index;
    }

    std::uint32_t image(const std::string& path) {
        std::vector<DraftImage>& images = draft_.images;
        const auto index =
            static_cast<std::uint32_t>(std::ranges::find(images, path, &DraftImage::name) - images.begin());
        if (index < images.size()) return index;
        DraftImage& added = images.emplace_back(DraftImage{path});
        // With no height, it is the bytes of an image file. These formats embed nothing else.
        if (const aiTexture* held = scene_.GetEmbeddedTexture(path.c_str());
            held != nullptr && held->mHeight == 0) {
            added.embedded = true;
            added.bytes.assign(reinterpret_cast<const char*>(held->pcData), held->mWidth);
        }
        return index;
    }

    const aiScene& scene_;
    const aiMaterial& given_;
    Origin origin_;
    SceneDraft& draft_;
    MaterialUse use_;
    bool has_map_ = false;
};

}  // namespace

MaterialUse add_material(const aiScene& scene, const aiMaterial& given, Origin origin, SceneDraft& draft) {
    return MaterialReader(scene, given, origin, draft).run();
}

}  // namespace diorama::assimp
