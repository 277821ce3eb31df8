#include "formats/gltf/glb_writer.h"

#include <algorithm>
#include <sstream>
#include <unordered_map>

#include <tiny_gltf.h>

#include "formats/encoding.h"
#include "formats/gltf/gltf_reader.h"
#include "formats/model/shading.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

using Fields = tinygltf::Value::Object;

template <typename Vector>
std::vector<double> numbers_of(const Vector& vector) {
    std::vector<double> numbers(Vector::length());
    for (int i = 0; i < Vector::length(); ++i) numbers[i] = vector[i];
    return numbers;
}

template <typename Entry>
int add_entry(std::vector<Entry>& list, Entry entry) {
    list.push_back(std::move(entry));
    return static_cast<int>(list.size()) - 1;
}

class GlbBuilder {
public:
    GlbBuilder() {
        model_.asset.generator = gltf::own_generator;
        model_.buffers.emplace_back();
        model_.scenes.emplace_back();
        model_.defaultScene = 0;
    }

    /// The parts of one object, which share a pose.
    void add_object(std::span<const ExportedPart* const> parts) {
        MeshKey key;
        for (const ExportedPart* part : parts)
            key.emplace_back(part->model.get(), part->part, numbers_of(part->scale),
                             numbers_of(part->color.value_or(vec3(-1))));
        const auto [known, added] = meshes_.try_emplace(key);
        if (added) {
            tinygltf::Mesh mesh;
            mesh.name = to_utf8(parts.front()->name);
            for (const ExportedPart* part : parts) {
                for (const Surface& surface : part->model->parts[part->part].surfaces)
                    mesh.primitives.push_back(primitive_of(*part, surface));
            }
            known->second = add_entry(model_.meshes, std::move(mesh));
        }
        add_node(parts.front()->name, parts.front()->pose).mesh = known->second;
    }

    void add_light(const Light& light) {
        tinygltf::Light written;
        written.type = light.kind == Light::Kind::sun    ? "directional"
                       : light.kind == Light::Kind::spot ? "spot"
                                                         : "point";
        written.name = fmt::format("light_{}", model_.lights.size() + 1);
        written.color = numbers_of(linear_from_srgb(light.color));
        written.intensity = light.intensity;
        written.spot.outerConeAngle = light.cone;
        tinygltf::Node& node = add_node(written.name, {light.position, looking_along(light.direction)});
        extend(node.extensions, "KHR_lights_punctual",
               {{"light", tinygltf::Value(add_entry(model_.lights, written))}});
    }

    Result<std::string> bytes() {
        if (failure_) return *failure_;
        if (model_.buffers[0].data.size() >= max_model_bytes - (max_model_bytes >> 4U))
            return fail("it would be over the limit of 2 GiB");
        std::ostringstream stream;
        tinygltf::TinyGLTF().WriteGltfSceneToStream(&model_, stream, false, true);
        if (!stream) throw std::bad_alloc();
        return stream.str();
    }

private:
    using MeshKey =
        std::vector<std::tuple<const Model*, std::uint32_t, std::vector<double>, std::vector<double>>>;

    tinygltf::Node& add_node(const std::string& name, const Pose& pose) {
        model_.scenes[0].nodes.push_back(static_cast<int>(model_.nodes.size()));
        tinygltf::Node& node = model_.nodes.emplace_back();
        node.name = to_utf8(name);
        node.translation = numbers_of(pose.position);
        node.rotation = {pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w};
        return node;
    }

    void extend(tinygltf::ExtensionMap& extensions, const std::string& name, Fields fields) {
        extensions[name] = tinygltf::Value(std::move(fields));
        if (std::ranges::find(model_.extensionsUsed, name) == model_.extensionsUsed.end())
            model_.extensionsUsed.push_back(name);
    }

    int add_view(const void* data, std::size_t size, int target) {
        std::vector<unsigned char>& buffer = model_.buffers[0].data;
        tinygltf::BufferView view;
        view.buffer = 0;
        view.byteOffset = buffer.size();
        view.byteLength = size;
        view.target = target;
        buffer.insert(buffer.end(), static_cast<const unsigned char*>(data),
                      static_cast<const unsigned char*>(data) + size);
        buffer.resize((buffer.size() + 3) / 4 * 4);
        return add_entry(model_.bufferViews, std::move(view));
    }

    template <typename Element>
    int add_accessor(const std::vector<Element>& elements, int type) {
        const bool of_indices = type == TINYGLTF_TYPE_SCALAR;
        tinygltf::Accessor accessor;
        accessor.bufferView =
            add_view(elements.data(), elements.size() * sizeof(Element),
                     of_indices ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER : TINYGLTF_TARGET_ARRAY_BUFFER);
        accessor.componentType =
            of_indices ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT : TINYGLTF_COMPONENT_TYPE_FLOAT;
        accessor.count = elements.size();
        accessor.type = type;
        return add_entry(model_.accessors, std::move(accessor));
    }

    /// The scale goes into the vertices, since a flat box has one of 0, which other tools cannot invert.
    tinygltf::Primitive primitive_of(const ExportedPart& part, const Surface& surface) {
        const Model& model = *part.model;
        const Material& material = model.materials[surface.material];
        const vec3 normal_scale = glm::mix(part.scale, vec3(1e-6F), glm::equal(part.scale, vec3(0)));
        const bool mirrored = part.scale.x * part.scale.y * part.scale.z < 0;
        std::vector<vec3> positions;
        std::vector<vec3> normals;
        std::vector<vec2> uvs;
        std::vector<vec3> colors;
        std::vector<std::uint32_t> indices;
        std::unordered_map<std::uint64_t, std::uint32_t> numbers;
        Aabb bounds;
        for (std::uint32_t i = 0; i < surface.index_count; i += 3) {
            const std::uint32_t* corners = &model.indices[surface.first_index + i];
            const vec3 front = glm::cross(model.positions[corners[1]] - model.positions[corners[0]],
                                          model.positions[corners[2]] - model.positions[corners[0]]);
            for (const int slot : {0, mirrored ? 2 : 1, mirrored ? 1 : 2}) {
                const std::uint32_t vertex = corners[slot];
                // Our normals may face either way, but other tools light a face by the side that they point
                // to.
                const bool flipped = glm::dot(front, model.normals[vertex]) < 0;
                const auto [known, added] = numbers.try_emplace(2 * std::uint64_t{vertex} + (flipped ? 1 : 0),
                                                                static_cast<std::uint32_t>(positions.size()));
                indices.push_back(known->second);
                if (!added) continue;
                bounds.add(positions.emplace_back(model.positions[vertex] * part.scale));
                normals.push_back(glm::normalize(model.normals[vertex] / normal_scale) *
                                  (flipped ? -1.0F : 1.0F));
                const vec2 uv = (model.uvs.empty() ? vec2(0) : model.uvs[vertex]) * material.texture_scale +
                                material.texture_offset;
                uvs.emplace_back(uv.x, 1 - uv.y);
                if (!model.colors.empty()) colors.push_back(linear_from_srgb(model.colors[vertex]));
            }
        }

        tinygltf::Primitive primitive;
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.material = material_of(material, part.color.value_or(material.color));
        primitive.attributes["POSITION"] = add_accessor(positions, TINYGLTF_TYPE_VEC3);
        model_.accessors.back().minValues = numbers_of(bounds.min);
        model_.accessors.back().maxValues = numbers_of(bounds.max);
        primitive.attributes["NORMAL"] = add_accessor(normals, TINYGLTF_TYPE_VEC3);
        if (!model.uvs.empty() || material.texture || material.normal_map || material.emission_map ||
            material.roughness_metal_map)
            primitive.attributes["TEXCOORD_0"] = add_accessor(uvs, TINYGLTF_TYPE_VEC2);
        if (std::ranges::any_of(colors, [](vec3 color) { return color != vec3(1); }))
            primitive.attributes["COLOR_0"] = add_accessor(colors, TINYGLTF_TYPE_VEC3);
        primitive.indices = add_accessor(indices, TINYGLTF_TYPE_SCALAR);
        return primitive;
    }

    int texture_of(const TexturePtr& texture) {
        if (!texture) return -1;
        for (const auto& [known, index] : textures_) {
            if (known == texture.get() ||
                (known->nearest == texture->nearest && known->image == texture->image))
                return index;
        }
        const auto bytes = exported_image(*texture);
        if (!bytes) {
            failure_ = bytes.error();
            return -1;
        }
        tinygltf::Image image;
        image.name = path_text(texture->file.stem());
        image.mimeType = bytes->starts_with("\x89PNG") ? "image/png" : "image/jpeg";
        image.bufferView = add_view(bytes->data(), bytes->size(), 0);
        tinygltf::Sampler sampler;
        sampler.magFilter =
            texture->nearest ? TINYGLTF_TEXTURE_FILTER_NEAREST : TINYGLTF_TEXTURE_FILTER_LINEAR;
        sampler.minFilter = TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
        tinygltf::Texture written;
        written.source = add_entry(model_.images, std::move(image));
        written.sampler = add_entry(model_.samplers, std::move(sampler));
        return textures_.emplace_back(texture.get(), add_entry(model_.textures, std::move(written))).second;
    }

    int material_of(const Material& material, vec3 color) {
        const auto [known, added] = materials_.try_emplace({&material, numbers_of(color)});
        if (!added) return known->second;
        tinygltf::Material written;
        written.name = to_utf8(material.name);
        written.doubleSided = true;
        tinygltf::PbrMetallicRoughness& pbr = written.pbrMetallicRoughness;
        pbr.baseColorFactor =
            numbers_of(vec4(linear_from_srgb(glm::clamp(color, 0.0F, 1.0F)), material.opacity));
        pbr.baseColorTexture.index = texture_of(material.texture);
        pbr.roughnessFactor = material.roughness;
        pbr.metallicFactor = material.metallic;
        pbr.metallicRoughnessTexture.index = texture_of(material.roughness_metal_map);
        written.normalTexture.index = texture_of(material.normal_map);
        written.normalTexture.scale = material.normal_strength;

        const bool has_holes =
            material.texture && material.texture->has_alpha && material.alpha_mode != AlphaMode::opaque;
        if (material.opacity < 1 || has_holes)
            written.alphaMode =
                material.opacity == 1 && material.alpha_mode == AlphaMode::mask ? "MASK" : "BLEND";
        if (written.alphaMode == "MASK") written.alphaCutoff = material.alpha_cutoff;
        if (material.unlit) extend(written.extensions, "KHR_materials_unlit", {});
        if (material.emission != vec3(0)) {
            const float strength = std::max(1.0F, max_component(material.emission));
            written.emissiveFactor = numbers_of(linear_from_srgb(material.emission / strength));
            written.emissiveTexture.index =
                texture_of(material.emission_map ? material.emission_map : material.texture);
            if (strength > 1)
                extend(written.extensions, "KHR_materials_emissive_strength",
                       {{"emissiveStrength", tinygltf::Value(double{strength})}});
        }

        // Each item has its own copy of a material that many use.
        std::vector<int>& namesakes = materials_by_name_[written.name];
        for (const int other : namesakes) {
            if (model_.materials[other] == written) return known->second = other;
        }
        return known->second = namesakes.emplace_back(add_entry(model_.materials, std::move(written)));
    }

    tinygltf::Model model_;
    std::map<MeshKey, int> meshes_;
    std::map<std::pair<const Material*, std::vector<double>>, int> materials_;
    std::map<std::string, std::vector<int>> materials_by_name_;
    std::vector<std::pair<const Texture*, int>> textures_;
    std::optional<Error> failure_;
};

}  // namespace

Status write_glb(const std::filesystem::path& file, std::span<const ExportedPart> parts,
                 std::span<const Light> lights) try {
    if (parts.empty()) return fail("{}: there is nothing to export", path_text(file));
    GlbBuilder builder;
    for (const std::vector<const ExportedPart*>& object : exported_objects(parts)) {
        // A part of the room may have the name of an object that stands elsewhere.
        for (auto first = object.begin(), last = first; first != object.end(); first = last) {
            last = std::find_if(first, object.end(),
                                [&](const ExportedPart* part) { return part->pose != (*first)->pose; });
            builder.add_object({first, last});
        }
    }
    for (const Light& light : lights) builder.add_light(light);
    const auto bytes = builder.bytes();
    if (!bytes) return fail("{}: cannot be written: {}", path_text(file), bytes.error().message);
    return write_file(file, *bytes);
} catch (const std::bad_alloc&) {
    return fail("{}: there is not enough memory to write it", path_text(file));
}

}  // namespace diorama
