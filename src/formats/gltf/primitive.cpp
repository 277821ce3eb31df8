#include "formats/gltf/primitive.h"

#include <algorithm>
#include <list>
#include <numeric>

#include <draco/compression/decode.h>

#include "formats/model/shading.h"

namespace diorama::gltf {
namespace {

/// The attributes of a primitive by name, wherever they are kept.
class Attributes {
public:
    Attributes(GltfDocument& document, const tinygltf::Primitive& primitive)
        : document_(document),
          primitive_(primitive),
          packing_(extension(primitive.extensions, "KHR_draco_mesh_compression")) {
        if (!packing_.IsObject()) return;
        const int view = index_in(member(packing_, "bufferView"));
        const std::string_view bytes = document.view(view);
        draco::DecoderBuffer buffer;
        buffer.Init(bytes.data(), bytes.size());
        auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (!decoded.ok())
            refuse_draft("the Draco data of buffer view {} cannot be decoded ({})", view,
                         decoded.status().error_msg());
        draco_ = std::move(decoded).value();
        check_draft_size(0, draco_->num_faces());
    }

    std::optional<Elements> find(const std::string& name, int width) {
        const auto accessor = primitive_.attributes.find(name);
        if (accessor == primitive_.attributes.end()) return std::nullopt;
        const int id = index_in(member(member(packing_, "attributes"), name));
        if (id < 0) return document_.elements(accessor->second, width);

        const draco::PointAttribute* packed = draco_->GetAttributeByUniqueId(id);
        if (packed == nullptr || packed->num_components() < width)
            refuse_draft("the Draco data lacks its {}", name);
        // Draco keeps the accessor's own type, but shares equal values among points.
        const tinygltf::Accessor& stated =
            entry_of(document_.model().accessors, accessor->second, "accessor");
        const auto stride = static_cast<std::size_t>(packed->byte_stride());
        std::vector<unsigned char>& bytes = unpacked_.emplace_back(draco_->num_points() * stride);
        for (std::uint32_t i = 0; i < draco_->num_points(); ++i)
            packed->GetMappedValue(draco::PointIndex(i), &bytes[i * stride]);
        return Elements{
            bytes.data(),     draco_->num_points(), stride, packed->num_components(), component_type(*packed),
            stated.normalized};
    }

    /// Three for each triangle.
    std::vector<std::uint32_t> indices(std::size_t vertices) {
        std::vector<std::uint32_t> listed;
        const auto add = [&](double index) {
            if (!(index >= 0 && index < static_cast<double>(vertices)))
                refuse_draft("vertex index {} is out of range: its mesh has {} vertices", index, vertices);
            listed.push_back(static_cast<std::uint32_t>(index));
        };
        if (draco_) {
            for (std::uint32_t i = 0; i < draco_->num_faces(); ++i) {
                for (const draco::PointIndex& point : draco_->face(draco::FaceIndex(i))) add(point.value());
            }
            return listed;
        }
        if (const auto given = find(indices_attribute, 1)) {
            for (std::size_t i = 0; i < given->count; ++i) add(given->at(i));
        } else {
            listed.resize(vertices);
            std::iota(listed.begin(), listed.end(), 0);
        }
        if (primitive_.mode == TINYGLTF_MODE_TRIANGLES) {
            listed.resize(listed.size() / 3 * 3);
            return listed;
        }
        std::vector<std::uint32_t> triangles;
        const bool is_fan = primitive_.mode == TINYGLTF_MODE_TRIANGLE_FAN;
        for (std::size_t i = 2; i < listed.size(); ++i) {
            const std::uint32_t first = listed[is_fan ? 0 : i - 2 + i % 2];
            const std::uint32_t second = listed[is_fan ? i - 1 : i - 1 - i % 2];
            // Strips are joined by repeating a vertex.
            if (first != second && first != listed[i] && second != listed[i])
                triangles.insert(triangles.end(), {first, second, listed[i]});
        }
        return triangles;
    }

private:
    static int component_type(const draco::PointAttribute& attribute) {
        switch (attribute.data_type()) {
            case draco::DT_INT8:
                return TINYGLTF_COMPONENT_TYPE_BYTE;
            case draco::DT_UINT8:
                return TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
            case draco::DT_INT16:
                return TINYGLTF_COMPONENT_TYPE_SHORT;
            case draco::DT_UINT16:
                return TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
            case draco::DT_INT32:
                return TINYGLTF_COMPONENT_TYPE_INT;
            case draco::DT_UINT32:
                return TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
            case draco::DT_FLOAT32:
                return TINYGLTF_COMPONENT_TYPE_FLOAT;
            default:
                refuse_draft("the Draco data has a type of number that glTF lacks");
        }
    }

    GltfDocument& document_;
    const tinygltf::Primitive& primitive_;
    const tinygltf::Value& packing_;
    std::unique_ptr<draco::Mesh> draco_;
    std::list<std::vector<unsigned char>> unpacked_;
};

/// Renumbers the indices, and returns the vertices in use. Many primitives may share one long accessor, so
/// this takes no time in proportion to that.
std::vector<std::uint32_t> compact(std::vector<std::uint32_t>& indices) {
    std::vector<std::uint32_t> used;
    if (indices.empty()) return used;
    const auto [least, most] = std::ranges::minmax(indices);
    if (most - least < 8 * indices.size()) {
        std::vector<std::uint32_t> numbers(most - least + 1, no_index);
        for (std::uint32_t& index : indices) {
            std::uint32_t& number = numbers[index - least];
            if (number == no_index) {
                number = static_cast<std::uint32_t>(used.size());
                used.push_back(index);
            }
            index = number;
        }
        return used;
    }
    used = indices;
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    for (std::uint32_t& index : indices)
        index = static_cast<std::uint32_t>(std::ranges::lower_bound(used, index) - used.begin());
    return used;
}

}  // namespace

std::size_t stated_triangles(const tinygltf::Model& model, const tinygltf::Primitive& primitive) {
    const auto& attributes = primitive.attributes;
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES || !attributes.contains("POSITION")) return 0;
    if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN)
        refuse_draft("a primitive has the unknown mode {}", primitive.mode);
    const int counted =
        attributes.at(attributes.contains(indices_attribute) ? indices_attribute : "POSITION");
    const std::size_t count =
        std::min<std::size_t>(entry_of(model.accessors, counted, "accessor").count, no_index);
    return primitive.mode == TINYGLTF_MODE_TRIANGLES ? count / 3 : std::max<std::size_t>(count, 2) - 2;
}

DraftMesh read_primitive(GltfDocument& document, const tinygltf::Primitive& primitive,
                         std::span<const double> weights, const UvSource& uvs) {
    Attributes attributes(document, primitive);
    const Elements positions = attributes.find("POSITION", 3).value_or(Elements());
    DraftMesh mesh{.indices = attributes.indices(positions.count)};
    const std::vector<std::uint32_t> used = compact(mesh.indices);
    const auto gather = [&](const std::optional<Elements>& elements, std::string_view name) {
        std::vector<vec4> values;
        if (!elements) return values;
        if (elements->count < positions.count)
            refuse_draft("a mesh has {} values of {} for {} vertices", elements->count, name,
                         positions.count);
        values.reserve(used.size());
        for (const std::uint32_t vertex : used) values.push_back(elements->vector(vertex));
        return values;
    };
    const auto values_of = [&](const std::string& name, int width) {
        return gather(attributes.find(name, width), name);
    };

    for (const std::uint32_t vertex : used) mesh.positions.emplace_back(positions.vector(vertex));
    for (const vec4 normal : values_of("NORMAL", 3)) mesh.normals.emplace_back(normal);
    for (const vec4 uv : values_of(fmt::format("TEXCOORD_{}", uvs.set), 2)) mesh.uvs.push_back(uvs.apply(uv));
    for (const vec4 color : values_of("COLOR_0", 3))
        mesh.colors.push_back(srgb_from_linear(glm::min(vec3(color), 1.0F)));
    for (int set = 0;; ++set) {
        const std::vector<vec4> bones = values_of(fmt::format("JOINTS_{}", set), 4);
        const std::vector<vec4> shares = values_of(fmt::format("WEIGHTS_{}", set), 4);
        if (bones.empty() || shares.empty()) break;
        mesh.bones.resize(used.size(), glm::uvec4(0));
        mesh.weights.resize(used.size(), vec4(0));
        for (std::size_t i = 0; i < used.size(); ++i) {
            for (int slot = 0; slot < 4; ++slot) {
                const float bone = bones[i][slot];
                mesh.add_influence(i, bone >= 0 && bone < 1e9F ? static_cast<std::uint32_t>(bone) : no_index,
                                   shares[i][slot]);
            }
        }
    }
    for (std::size_t target = 0; target < std::min(weights.size(), primitive.targets.size()); ++target) {
        for (const auto& [name, accessor] : primitive.targets[target]) {
            if (weights[target] == 0 || (name != "POSITION" && name != "NORMAL")) continue;
            std::vector<vec3>& moved = name == "POSITION" ? mesh.positions : mesh.normals;
            const std::vector<vec4> shifts = gather(document.elements(accessor, 3), name);
            for (std::size_t i = 0; i < moved.size(); ++i)
                moved[i] += vec3(shifts[i]) * static_cast<float>(weights[target]);
        }
    }
    return mesh;
}

}  // namespace diorama::gltf
