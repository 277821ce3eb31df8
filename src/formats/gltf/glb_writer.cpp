#include "formats/gltf/glb_writer.h"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <unordered_map>

#include "core/json.h"
#include "formats/encoding.h"
#include "formats/gltf/gltf_reader.h"
#include "formats/model/limits.h"
#include "formats/model/shading.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

static_assert(std::endian::native == std::endian::little);

template <typename Vector>
Json numbers_of(const Vector& vector) {
    Json numbers = Json::array();
    for (int i = 0; i < Vector::length(); ++i) numbers.push_back(double{vector[i]});
    return numbers;
}

template <typename Element>
std::string_view bytes_of(const std::vector<Element>& elements) {
    return {reinterpret_cast<const char*>(elements.data()), elements.size() * sizeof(Element)};
}

/// Each with the bytes of its file.
using GlbImages = std::vector<std::pair<TexturePtr, std::string>>;

/// The lists that grow with the scene each have their own stretch of the file, and so has the binary data.
/// A first builder only measures these, so that a second knows where each begins.
class GlbBuilder {
public:
    enum Section : std::size_t { roots, nodes, meshes, accessors, views, materials, binary, section_count };

    explicit GlbBuilder(GlbImages& images) : images_(images) {}

    void add_all(const ExportedObjects& objects, std::span<const Light> lights) {
        for (std::size_t i = 0; i < objects.count && std::ranges::none_of(sections, &FileStretch::has_failed);
             ++i) {
            const std::vector<ExportedPart> parts = objects.parts_of(i);
            // A part of the room may have the name of an object that stands elsewhere.
            for (auto first = parts.begin(), last = first; first != parts.end(); first = last) {
                last = std::find_if(first, parts.end(),
                                    [&](const ExportedPart& part) { return part.pose != first->pose; });
                add_object({first, last});
            }
        }
        for (const Light& light : lights) add_light(light);
        for (std::size_t i = 0; i < binary; ++i) {
            if (counts_[i] > 0) sections[i].add(i == roots ? "]}]" : "]");
        }
        for (FileStretch& section : sections) section.flush();
    }

    /// The JSON's start, which the lists follow.
    std::string head() const {
        Json whole{{"asset", {{"version", "2.0"}, {"generator", gltf::own_generator}}}, {"scene", 0}};
        if (sections[binary].size() > 0)
            whole["buffers"].push_back({{"byteLength", sections[binary].size()}});
        whole.update(short_lists_);
        std::string text = to_line(whole);
        text.pop_back();
        return text;
    }

    std::array<FileStretch, section_count> sections;
    std::optional<Error> failure;

private:
    using MeshKey = std::vector<std::tuple<const Model*, std::uint32_t, std::array<float, 6>>>;

    /// Gives its index.
    int add_entry(Section list, std::string_view text) {
        constexpr std::array<std::string_view, binary> openings{
            R"(,"scenes":[{"nodes":[)", R"(,"nodes":[)",       R"(,"meshes":[)",
            R"(,"accessors":[)",        R"(,"bufferViews":[)", R"(,"materials":[)"};
        sections[list].add(counts_[list] == 0 ? openings[list] : ",");
        sections[list].add(text);
        return counts_[list]++;
    }

    /// The parts of one object, which share a pose.
    void add_object(std::span<const ExportedPart> parts) {
        MeshKey key;
        bool lasts = true;
        for (const ExportedPart& part : parts) {
            const vec3 color = part.color.value_or(vec3(-1));
            key.emplace_back(part.model.get(), part.part,
                             std::array{part.scale.x, part.scale.y, part.scale.z, color.r, color.g, color.b});
            // The address of a model that was made for this part alone will be another's.
            lasts = lasts && part.model.use_count() > 1;
        }
        const auto known = lasts ? meshes_.find(key) : meshes_.end();
        const int mesh = known != meshes_.end() ? known->second : add_mesh(parts);
        if (lasts) meshes_.try_emplace(std::move(key), mesh);
        add_node(parts.front().name, parts.front().pose, {{"mesh", mesh}});
    }

    int add_mesh(std::span<const ExportedPart> parts) {
        Json mesh{{"name", to_utf8(parts.front().name)}, {"primitives", Json::array()}};
        for (const ExportedPart& part : parts) {
            for (const Surface& surface : part.model->parts[part.part].surfaces)
                mesh["primitives"].push_back(primitive_of(part, surface));
        }
        return add_entry(meshes, to_line(mesh));
    }

    void add_light(const Light& light) {
        Json& all = short_lists_["extensions"]["KHR_lights_punctual"]["lights"];
        const std::size_t index = all.size();
        const std::string name = fmt::format("light_{}", index + 1);
        all.push_back(
            {{"name", name},
             {"type", std::array{"point", "spot", "directional"}.at(static_cast<std::size_t>(light.kind))},
             {"color", numbers_of(linear_from_srgb(light.color))},
             {"intensity", light.intensity}});
        if (light.kind == Light::Kind::spot) all.back()["spot"] = {{"outerConeAngle", light.cone}};
        Json node;
        extend(node, "KHR_lights_punctual", {{"light", index}});
        add_node(name, {light.position, looking_along(light.direction)}, std::move(node));
    }

    void add_node(const std::string& name, const Pose& pose, Json node) {
        node["name"] = to_utf8(name);
        node["translation"] = numbers_of(pose.position);
        node["rotation"] =
            numbers_of(vec4(pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w));
        add_entry(roots, std::to_string(add_entry(nodes, to_line(node))));
    }

    void extend(Json& entry, const std::string& name, Json fields) {
        entry["extensions"][name] = std::move(fields);
        Json& used = short_lists_["extensionsUsed"];
        if (std::find(used.begin(), used.end(), name) == used.end()) used.push_back(name);
    }

    /// `target` is 0 for an image.
    int add_view(std::string_view bytes, int target) {
        Json view{{"buffer", 0}, {"byteOffset", sections[binary].size()}, {"byteLength", bytes.size()}};
        if (target != 0) view["target"] = target;
        sections[binary].add(bytes);
        sections[binary].add(std::string((4 - bytes.size() % 4) % 4, '\0'));
        return add_entry(views, to_line(view));
    }

    template <typename Element>
    int add_accessor(const std::vector<Element>& elements, Json accessor = {}) {
        // OpenGL's numbers for these.
        constexpr int array_buffer = 34962;
        constexpr int element_array_buffer = 34963;
        constexpr int unsigned_int = 5125;
        constexpr int single_float = 5126;
        constexpr bool of_indices = std::is_integral_v<Element>;
        accessor["bufferView"] =
            add_view(bytes_of(elements), of_indices ? element_array_buffer : array_buffer);
        accessor["componentType"] = of_indices ? unsigned_int : single_float;
        accessor["count"] = elements.size();
        accessor["type"] = of_indices ? "SCALAR" : std::is_same_v<Element, vec2> ? "VEC2" : "VEC3";
        return add_entry(accessors, to_line(accessor));
    }

    /// The scale goes into the vertices, since a flat box has one of 0, which other tools cannot invert.
    Json primitive_of(const ExportedPart& part, const Surface& surface) {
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

        Json primitive{{"material", material_of(material, part.color.value_or(material.color))}};
        Json attributes;
        attributes["POSITION"] =
            add_accessor(positions, {{"min", numbers_of(bounds.min)}, {"max", numbers_of(bounds.max)}});
        attributes["NORMAL"] = add_accessor(normals);
        if (!model.uvs.empty() || material.texture || material.normal_map || material.emission_map ||
            material.roughness_metal_map)
            attributes["TEXCOORD_0"] = add_accessor(uvs);
        if (std::ranges::any_of(colors, [](vec3 color) { return color != vec3(1); }))
            attributes["COLOR_0"] = add_accessor(colors);
        primitive["attributes"] = std::move(attributes);
        primitive["indices"] = add_accessor(indices);
        return primitive;
    }

    /// Does nothing for no texture.
    void set_texture(Json& entry, const char* use, const TexturePtr& texture) {
        if (!texture) return;
        const auto is_alike = [&](const auto& image) {
            const TexturePtr& known = image.first;
            return known == texture || (known->nearest == texture->nearest && known->image == texture->image);
        };
        const auto index =
            static_cast<std::size_t>(std::ranges::find_if(images_, is_alike) - images_.begin());
        if (index == images_.size()) {
            auto bytes = exported_image(*texture);
            if (!bytes) failure = bytes.error();
            images_.emplace_back(texture, bytes ? std::move(*bytes) : "");
        }
        entry[use]["index"] = index;
        if (index < short_lists_["textures"].size()) return;

        constexpr int nearest = 9728;
        constexpr int linear = 9729;
        constexpr int linear_mipmap_linear = 9987;
        const std::string& bytes = images_[index].second;
        short_lists_["textures"].push_back({{"source", index}, {"sampler", index}});
        short_lists_["images"].push_back(
            {{"name", path_text(texture->file.stem())},
             {"mimeType", bytes.starts_with("\x89PNG") ? "image/png" : "image/jpeg"},
             {"bufferView", add_view(bytes, 0)}});
        short_lists_["samplers"].push_back(
            {{"magFilter", texture->nearest ? nearest : linear}, {"minFilter", linear_mipmap_linear}});
    }

    int material_of(const Material& material, vec3 color) {
        Json pbr{{"baseColorFactor",
                  numbers_of(vec4(linear_from_srgb(glm::clamp(color, 0.0F, 1.0F)), material.opacity))},
                 {"roughnessFactor", material.roughness},
                 {"metallicFactor", material.metallic}};
        set_texture(pbr, "baseColorTexture", material.texture);
        set_texture(pbr, "metallicRoughnessTexture", material.roughness_metal_map);
        Json written{{"name", to_utf8(material.name)},
                     {"doubleSided", true},
                     {"pbrMetallicRoughness", std::move(pbr)}};
        set_texture(written, "normalTexture", material.normal_map);
        if (material.normal_map) written["normalTexture"]["scale"] = material.normal_strength;

        const bool has_holes =
            material.texture && material.texture->has_alpha && material.alpha_mode != AlphaMode::opaque;
        const bool masks = has_holes && material.opacity == 1 && material.alpha_mode == AlphaMode::mask;
        if (material.opacity < 1 || has_holes) written["alphaMode"] = masks ? "MASK" : "BLEND";
        if (masks) written["alphaCutoff"] = material.alpha_cutoff;
        if (material.unlit) extend(written, "KHR_materials_unlit", Json::object());
        if (material.emission != vec3(0)) {
            const float strength = std::max(1.0F, max_component(material.emission));
            written["emissiveFactor"] = numbers_of(linear_from_srgb(material.emission / strength));
            set_texture(written, "emissiveTexture",
                        material.emission_map ? material.emission_map : material.texture);
            if (strength > 1)
                extend(written, "KHR_materials_emissive_strength", {{"emissiveStrength", strength}});
        }

        // Each item has its own copy of a material that many use.
        const auto [known, added] = materials_.try_emplace(to_line(written));
        if (added) known->second = add_entry(materials, known->first);
        return known->second;
    }

    GlbImages& images_;
    std::array<int, binary> counts_{};
    Json short_lists_ = Json::object();
    std::map<MeshKey, int> meshes_;
    std::map<std::string, int> materials_;
};

}  // namespace

Status write_glb(const std::filesystem::path& file, const ExportedObjects& objects,
                 std::span<const Light> lights) try {
    if (objects.count == 0) return fail("{}: there is nothing to export", path_text(file));
    GlbImages images;
    std::array<std::uint64_t, GlbBuilder::section_count> sizes{};
    std::string head;
    {
        GlbBuilder measured(images);
        measured.add_all(objects, lights);
        if (measured.failure)
            return fail("{}: cannot be written: {}", path_text(file), measured.failure->message);
        std::ranges::transform(measured.sections, sizes.begin(), &FileStretch::size);
        head = measured.head();
    }
    const std::uint64_t lists = std::accumulate(sizes.begin(), sizes.end() - 1, std::uint64_t{0});
    const std::string tail = "}" + std::string(3 - (head.size() + lists) % 4, ' ');
    const std::uint64_t json = head.size() + lists + tail.size();
    const std::uint64_t total = 28 + json + sizes.back();
    if (total >= max_model_bytes - (max_model_bytes >> 4U))
        return fail("{}: cannot be written: it would be over the limit of 2 GiB", path_text(file));

    const auto words = [](std::initializer_list<std::uint64_t> values) {
        return std::string(bytes_of(std::vector<std::uint32_t>(values.begin(), values.end())));
    };
    const auto write_all = [&](const WriteAt& write) {
        const std::string start = "glTF" + words({2, total, json}) + "JSON" + head;
        const std::string middle = tail + words({sizes.back()}) + std::string("BIN\0", 4);
        write(0, start);
        write(start.size() + lists, middle);
        GlbBuilder builder(images);
        std::uint64_t offset = start.size();
        for (std::size_t i = 0; i < sizes.size(); offset += sizes[i++])
            builder.sections[i] = {write, offset + (i == GlbBuilder::binary ? middle.size() : 0)};
        builder.add_all(objects, lights);
    };
    return write_files(std::array{FileContent{file, {}, write_all}});
} catch (const std::bad_alloc&) {
    return fail("{}: there is not enough memory to write it", path_text(file));
}

}  // namespace diorama
