#include "formats/gltf/gltf_materials.h"

#include <algorithm>

#include "formats/model/shading.h"

namespace diorama::gltf {
namespace {

UvSource uv_source(int set, const tinygltf::Value& transform) {
    const vec2 scale = vector_or(member(transform, "scale"), vec4(1));
    const vec2 offset = vector_or(member(transform, "offset"), vec4(0));
    const auto angle = static_cast<float>(number_or(member(transform, "rotation"), 0));
    const vec2 across(std::cos(angle), -std::sin(angle));
    return {transform.Has("texCoord") ? index_in(transform.Get("texCoord")) : set,
            {across * scale.x, vec2(-across.y, across.x) * scale.y, offset}};
}

/// An extension names the better image, and the plain one is for readers that lack it. We lack all but WebP.
int source_of(const tinygltf::Texture& texture) {
    if (texture.source >= 0) return texture.source;
    const int webp = index_in(member(extension(texture.extensions, "EXT_texture_webp"), "source"));
    if (webp >= 0 || texture.extensions.empty()) return webp;
    return index_in(member(texture.extensions.begin()->second, "source"));
}

float factor_in(const tinygltf::Material& material, const char* name, const char* key, double fallback) {
    return static_cast<float>(number_or(member(extension(material.extensions, name), key), fallback));
}

}  // namespace

std::uint32_t GltfMaterials::map(int texture_index, int set, const tinygltf::Value& transform) {
    if (texture_index < 0) return no_index;
    const tinygltf::Model& model = document_.model();
    const tinygltf::Texture& texture = entry_of(model.textures, texture_index, "texture");
    const int source = source_of(texture);
    if (source < 0) return no_index;
    const UvSource uvs = uv_source(set, transform);
    if (!uvs_) uvs_ = uvs;
    if (uvs.set != uvs_->set || uvs.transform != uvs_->transform) {
        draft_.warnings.emplace_back("a map is left out, since it has other UVs than its material's colour");
        left_out_map_ = true;
        return no_index;
    }
    const auto [known, added] = images_.try_emplace(source, static_cast<std::uint32_t>(draft_.images.size()));
    if (added) draft_.images.push_back(document_.image(source));
    if (texture.sampler >= 0) {
        draft_.images[known->second].nearest |=
            entry_of(model.samplers, texture.sampler, "sampler").magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
    }
    return known->second;
}

std::uint32_t GltfMaterials::map(const tinygltf::Value& info) {
    return map(index_in(member(info, "index")), std::max(index_in(member(info, "texCoord")), 0),
               member(member(info, "extensions"), "KHR_texture_transform"));
}

void GltfMaterials::convert_specular_glossiness(const tinygltf::Value& given, DraftMaterial& draft) {
    Material& material = draft.material;
    const vec4 diffuse = vector_or(member(given, "diffuseFactor"), vec4(1));
    const vec3 specular = vector_or(member(given, "specularFactor"), vec4(1));
    draft.images.color = map(member(given, "diffuseTexture"));
    draft.images.gloss = map(member(given, "specularGlossinessTexture"));
    material.opacity = diffuse.a;
    material.roughness = max_component(specular) > 0
                             ? 1 - static_cast<float>(number_or(member(given, "glossinessFactor"), 1))
                             : 1;
    // A metal has its colour in its reflection alone.
    const bool is_metal = max_component(vec3(diffuse)) < 0.05F && max_component(specular) > 0.3F &&
                          draft.images.gloss == no_index;
    material.metallic = is_metal ? 1 : 0;
    material.color = srgb_from_linear(is_metal ? specular : vec3(diffuse));
}

DraftMaterial GltfMaterials::convert(const tinygltf::Material& given) {
    DraftMaterial draft{{given.name}};
    Material& material = draft.material;
    material.unlit = given.extensions.contains("KHR_materials_unlit");
    if (const tinygltf::Value& older = extension(given.extensions, "KHR_materials_pbrSpecularGlossiness");
        older.IsObject()) {
        convert_specular_glossiness(older, draft);
    } else {
        const tinygltf::PbrMetallicRoughness& pbr = given.pbrMetallicRoughness;
        const vec4 color = vector_or(pbr.baseColorFactor, glm::dvec4(1));
        material.color = srgb_from_linear(color);
        material.opacity = color.a;
        draft.images.color = map(pbr.baseColorTexture);
        if (!material.unlit) {
            draft.images.roughness_metal = map(pbr.metallicRoughnessTexture);
            material.roughness = static_cast<float>(pbr.roughnessFactor);
            material.metallic = left_out_map_ ? 0 : static_cast<float>(pbr.metallicFactor);
        }
    }

    if (given.alphaMode == "MASK") {
        material.alpha_mode = AlphaMode::mask;
        material.alpha_cutoff = static_cast<float>(given.alphaCutoff) / std::max(material.opacity, 1e-6F);
        material.opacity = material.alpha_cutoff > 1 ? 0 : 1;
    } else if (given.alphaMode != "BLEND") {
        material.alpha_mode = AlphaMode::opaque;
        material.opacity = 1;
    }
    if (material.unlit) return draft;

    const vec3 glow = vec3(vector_or(given.emissiveFactor, glm::dvec4(0))) *
                      factor_in(given, "KHR_materials_emissive_strength", "emissiveStrength", 1);
    left_out_map_ = false;
    if (glow != vec3(0)) draft.images.emission = map(given.emissiveTexture);
    if (!left_out_map_) material.emission = srgb_from_linear(glow);
    draft.images.normal = map(given.normalTexture);
    material.normal_strength = static_cast<float>(given.normalTexture.scale);
    draft.transmission =
        glm::clamp(factor_in(given, "KHR_materials_transmission", "transmissionFactor", 0), 0.0F, 1.0F);
    draft.images.transmission =
        map(member(extension(given.extensions, "KHR_materials_transmission"), "transmissionTexture"));
    return draft;
}

GltfMaterials::Use GltfMaterials::use(int index, bool has_colors) {
    const auto [known, added] = uses_.try_emplace(index >= 0 ? index : has_colors ? -2 : -1);
    if (!added) return known->second;
    uvs_.reset();
    left_out_map_ = false;
    // glTF's own default is a rough metal, which nobody means by a mesh with no material.
    DraftMaterial material =
        index >= 0 ? convert(entry_of(document_.model().materials, index, "material")) : DraftMaterial();
    if (index < 0 && has_colors) material.material.color = vec3(1);
    if (index >= 0 && material.material.name.empty())
        material.material.name = fmt::format("material_{}", index);
    draft_.materials.push_back(std::move(material));
    return known->second = {static_cast<std::uint32_t>(draft_.materials.size() - 1),
                            uvs_.value_or(UvSource())};
}

}  // namespace diorama::gltf
