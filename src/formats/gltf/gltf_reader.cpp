#include "formats/gltf/gltf_reader.h"

#include <algorithm>

#include <glm/gtc/type_ptr.hpp>

#include "formats/gltf/gltf_clips.h"
#include "formats/gltf/primitive.h"
#include "formats/model/shading.h"

namespace diorama::gltf {
namespace {

glm::dquat as_rotation(glm::dvec4 value) {
    return glm::normalize(glm::dquat(value.w, value.x, value.y, value.z));
}

DraftNode draft_of(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) return node_from_matrix(glm::make_mat4(node.matrix.data()));
    const dvec3 translation = vector_or(node.translation, glm::dvec4(0));
    const glm::dquat rotation = as_rotation(vector_or(node.rotation, {0, 0, 0, 1}));
    const dvec3 scale = vector_or(node.scale, glm::dvec4(1));
    return {{.rest = {vec3(translation), quat(rotation), vec3(scale)}},
            matrix_from_trs(translation, rotation, scale)};
}

class SceneReader {
public:
    SceneReader(GltfDocument& document, SceneDraft& draft)
        : document_(document),
          model_(document.model()),
          draft_(draft),
          materials_(document, draft),
          joints_(model_.nodes.size(), no_index) {}

    void run() {
        add_nodes();
        // All is counted before anything is decoded.
        std::size_t triangles = 0;
        std::size_t instances = 0;
        for (const auto& [joint, node] : shown_) {
            const std::size_t copies = count_copies(*node);
            for (const tinygltf::Primitive& primitive : model_.meshes[node->mesh].primitives) {
                triangles += copies * stated_triangles(model_, primitive);
                check_draft_size(instances += copies, triangles);
            }
        }
        for (const auto& [joint, node] : shown_) add_instances(joint, *node);
        if (draft_.instances.empty()) explain_lack_of_faces();
        if (left_out_lines_ || left_out_points_)
            draft_.warnings.emplace_back("its points and lines are left out");
        draft_.clips = read_clips(document_, joints_);
    }

private:
    void add_nodes() {
        std::vector<bool> is_child(model_.nodes.size());
        for (const tinygltf::Node& node : model_.nodes) {
            for (const int child : node.children)
                is_child[&entry_of(model_.nodes, child, "node") - model_.nodes.data()] = true;
        }
        const bool has_scene = !model_.scenes.empty();
        if (has_scene) {
            for (const int root : entry_of(model_.scenes, std::max(model_.defaultScene, 0), "scene").nodes)
                add_tree(root, true);
        }
        // A skin may use joints that are in no scene.
        for (std::size_t i = 0; i < joints_.size(); ++i) {
            if (!is_child[i] && joints_[i] == no_index) add_tree(static_cast<int>(i), !has_scene);
        }
    }

    void add_tree(int root, bool root_is_shown) {
        struct Visit {
            int node = 0;
            int parent = -1;
            std::size_t depth = 0;
            bool shown = true;
        };
        for (std::vector<Visit> pending{{root, -1, 0, root_is_shown}}; !pending.empty();) {
            const Visit visit = pending.back();
            pending.pop_back();
            const tinygltf::Node& node = entry_of(model_.nodes, visit.node, "node");
            if (visit.depth >= model_.nodes.size())
                refuse_draft("its nodes form a loop: one is its own ancestor");
            const auto joint = static_cast<std::uint32_t>(draft_.nodes.size());
            check_draft_size(joint + 1 + pending.size(), 0);
            if (joints_[visit.node] == no_index) joints_[visit.node] = joint;
            Joint& added = draft_.nodes.emplace_back(draft_of(node)).joint;
            added.name = node.name.empty() && node.mesh >= 0 ? entry_of(model_.meshes, node.mesh, "mesh").name
                                                             : node.name;
            added.parent = visit.parent;

            const tinygltf::Value& visible =
                member(extension(node.extensions, "KHR_node_visibility"), "visible");
            const bool shown = visit.shown && (!visible.IsBool() || visible.Get<bool>());
            if (shown && node.mesh >= 0 && !entry_of(model_.meshes, node.mesh, "mesh").primitives.empty())
                shown_.emplace_back(joint, &node);
            if (shown)
                add_light(joint,
                          index_in(member(extension(node.extensions, "KHR_lights_punctual"), "light")));
            for (std::size_t i = node.children.size(); i > 0; --i)
                pending.push_back({node.children[i - 1], static_cast<int>(joint), visit.depth + 1, shown});
        }
    }

    void add_light(std::uint32_t joint, int index) {
        if (index < 0) return;
        const tinygltf::Light& given = entry_of(model_.lights, index, "light");
        using Kind = Light::Kind;
        draft_.lights.push_back(
            {joint,
             {.kind = given.type == "directional" ? Kind::sun
                      : given.type == "spot"      ? Kind::spot
                                                  : Kind::point,
              .direction = {0, 0, -1},
              .color = srgb_from_linear(glm::clamp(vector_or(given.color, glm::dvec4(1)), 0.0, 1.0)),
              .intensity = static_cast<float>(given.intensity),
              .cone = static_cast<float>(given.spot.outerConeAngle)}});
    }

    static const tinygltf::Value& instancing_of(const tinygltf::Node& node) {
        return member(extension(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
    }

    std::size_t count_copies(const tinygltf::Node& node) const {
        const tinygltf::Value& attributes = instancing_of(node);
        if (attributes.Keys().empty()) return 1;
        const int accessor = index_in(attributes.Get(attributes.Keys().front()));
        return std::min(entry_of(model_.accessors, accessor, "accessor").count, max_nodes + 1);
    }

    std::vector<mat4> offsets_of(const tinygltf::Node& node) {
        std::vector<mat4> offsets(count_copies(node));
        const auto values_of = [&](const char* name, int width, vec4 fallback) {
            std::vector<vec4> values(offsets.size(), fallback);
            const int accessor = index_in(member(instancing_of(node), name));
            if (accessor < 0) return values;
            const Elements elements = document_.elements(accessor, width);
            if (elements.count < values.size())
                refuse_draft("{} instances have {} values of {}", values.size(), elements.count, name);
            for (std::size_t i = 0; i < values.size(); ++i) values[i] = elements.vector(i);
            return values;
        };
        const auto moves = values_of("TRANSLATION", 3, vec4(0));
        const auto turns = values_of("ROTATION", 4, {0, 0, 0, 1});
        const auto scales = values_of("SCALE", 3, vec4(1));
        for (std::size_t i = 0; i < offsets.size(); ++i)
            offsets[i] = matrix_from_trs(moves[i], as_rotation(turns[i]), scales[i]);
        return offsets;
    }

    std::uint32_t mesh_of(const tinygltf::Primitive& primitive, const std::vector<double>& weights) {
        const auto [known, added] =
            meshes_.try_emplace({&primitive, weights}, static_cast<std::uint32_t>(draft_.meshes.size()));
        if (!added) return known->second;
        const GltfMaterials::Use use =
            materials_.use(primitive.material, primitive.attributes.contains("COLOR_0"));
        DraftMesh& mesh = draft_.meshes.emplace_back(read_primitive(document_, primitive, weights, use.uvs));
        mesh.material = use.material;
        mesh.flat = !draft_.materials[use.material]
                         .material.unlit;  // Flat normals would only triple a scan's vertices.
        return known->second;
    }

    std::uint32_t skin_of(int index) {
        const auto [known, added] =
            skins_.try_emplace(index, static_cast<std::uint32_t>(draft_.skins.size()));
        if (!added) return known->second;
        const tinygltf::Skin& skin = entry_of(model_.skins, index, "skin");
        std::vector<Bone>& bones = draft_.skins.emplace_back();
        for (const int node : skin.joints) {
            bones.push_back({entry_of(joints_, node, "node")});
            if (bones.back().joint == no_index)
                refuse_draft("its nodes form a loop: one is its own ancestor");
        }
        if (skin.inverseBindMatrices < 0) return known->second;
        const Elements matrices = document_.elements(skin.inverseBindMatrices, 16);
        if (matrices.count < bones.size())
            refuse_draft("skin {} has {} matrices for {} joints", index, matrices.count, bones.size());
        for (std::size_t bone = 0; bone < bones.size(); ++bone) {
            for (int i = 0; i < 16; ++i)
                bones[bone].inverse_bind[i / 4][i % 4] = static_cast<float>(matrices.at(bone, i));
        }
        return known->second;
    }

    void add_instances(std::uint32_t joint, const tinygltf::Node& node) {
        const tinygltf::Mesh& given = model_.meshes[node.mesh];
        const std::vector<mat4> offsets = offsets_of(node);
        for (const tinygltf::Primitive& primitive : given.primitives) {
            left_out_points_ |= primitive.mode == TINYGLTF_MODE_POINTS;
            left_out_lines_ |=
                primitive.mode > TINYGLTF_MODE_POINTS && primitive.mode < TINYGLTF_MODE_TRIANGLES;
            if (offsets.empty() || stated_triangles(model_, primitive) == 0) continue;
            const std::uint32_t index =
                mesh_of(primitive, node.weights.empty() ? given.weights : node.weights);
            const DraftMesh& mesh = draft_.meshes[index];
            if (mesh.indices.empty()) continue;
            // Draco's data may hold more than its accessors state.
            check_draft_size(0, triangles_ += offsets.size() * mesh.indices.size() / 3);
            const std::uint32_t skin = node.skin >= 0 && !mesh.bones.empty() ? skin_of(node.skin) : no_index;
            for (std::size_t i = 0; skin != no_index && i < mesh.bones.size(); ++i) {
                const std::uint32_t bone =
                    std::max({mesh.bones[i].x, mesh.bones[i].y, mesh.bones[i].z, mesh.bones[i].w});
                if (bone >= draft_.skins[skin].size())
                    refuse_draft("a vertex is bound to joint {}, but skin {} has {}", bone, node.skin,
                                 draft_.skins[skin].size());
            }
            for (const mat4& offset : offsets) draft_.instances.push_back({joint, index, skin, offset});
        }
    }

    [[noreturn]] void explain_lack_of_faces() const {
        if (left_out_lines_) refuse_draft("no faces, only lines");
        if (left_out_points_) refuse_draft("no faces: it is a point cloud; export a mesh");
        if (!shown_.empty()) refuse_draft("no faces: its meshes hold no triangle");
        refuse_draft("no faces: {}",
                     model_.meshes.empty() ? "the file holds no mesh" : "its scene shows no mesh with any");
    }

    GltfDocument& document_;
    const tinygltf::Model& model_;
    SceneDraft& draft_;
    GltfMaterials materials_;
    std::vector<std::uint32_t> joints_;                                   ///< Of each of the file's nodes.
    std::vector<std::pair<std::uint32_t, const tinygltf::Node*>> shown_;  ///< The joints that have meshes.
    std::map<std::pair<const tinygltf::Primitive*, std::vector<double>>, std::uint32_t> meshes_;
    std::map<int, std::uint32_t> skins_;
    std::size_t triangles_ = 0;
    bool left_out_points_ = false;
    bool left_out_lines_ = false;
};

}  // namespace

SceneDraft read_gltf(const std::filesystem::path& file, const Allowance& allow) {
    SceneDraft draft{.stated = {1.0, UpAxis::y}, .hint = {1.0, UpAxis::y}};
    GltfDocument document(file, allow, draft);
    draft.is_own_export = document.model().asset.generator == own_generator;
    SceneReader(document, draft).run();
    return draft;
}

}  // namespace diorama::gltf
