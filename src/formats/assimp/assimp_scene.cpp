#include "formats/assimp/assimp_scene.h"

#include <algorithm>
#include <set>

#include "formats/assimp/assimp_mesh.h"
#include "formats/model/shading.h"

namespace diorama::assimp {
namespace {

dmat4 as_matrix(const aiMatrix4x4& given) {
    dmat4 matrix;
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 4; ++column) matrix[column][row] = given[row][column];
    }
    return matrix;
}

vec4 key_value(const aiVector3D& value) {
    return {value.x, value.y, value.z, 0};
}

vec4 key_value(const aiQuaternion& value) {
    return {value.x, value.y, value.z, value.w};
}

/// assimp spreads an FBX node with a pivot or a pre-rotation over a chain of such nodes above it.
bool is_pivot_helper(const aiNode& node) {
    const std::string_view name = node.mName.C_Str();
    return name.find("_$AssimpFbx$_") != std::string_view::npos && !name.ends_with("Inverse");
}

bool is_in_pivot_chain(const aiNode& node) {
    const std::string_view name = node.mName.C_Str();
    return node.mNumChildren == 1 && (is_pivot_helper(node) || name.ends_with("PivotInverse"));
}

class SceneConverter {
public:
    SceneConverter(const aiScene& scene, const SceneOptions& options) : scene_(scene), options_(options) {}

    SceneDraft run() {
        for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations)) {
            for (const aiNodeAnim* channel : std::span(animation->mChannels, animation->mNumChannels))
                animated_.emplace(channel->mNodeName.C_Str());
        }
        add_nodes();
        std::vector<std::size_t> triangles;
        for (const aiMesh* mesh : std::span(scene_.mMeshes, scene_.mNumMeshes))
            triangles.push_back(count_triangles(*mesh));
        std::size_t total = 0;
        for (const auto& [joint, mesh] : shown_) check_draft_size(shown_.size(), total += triangles.at(mesh));
        if (total == 0) explain_lack_of_faces();
        for (const auto& [joint, mesh] : shown_) {
            if (triangles[mesh] > 0) add_instance(joint, mesh);
        }
        for (const aiLight* light : std::span(scene_.mLights, scene_.mNumLights)) add_light(*light);
        for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations))
            add_clip(*animation);
        return std::move(draft_);
    }

private:
    /// Skips a chain of helpers that no clip moves. A clip for the node at its end holds the whole transform,
    /// so with the chain in place a Mixamo skeleton would get its pre-rotations twice.
    std::pair<const aiNode*, dmat4> folded(const aiNode& first) const {
        const aiNode* node = &first;
        dmat4 transform = as_matrix(first.mTransformation);
        while (is_in_pivot_chain(*node) && !animated_.contains(node->mName.C_Str())) {
            const aiNode* next = node->mChildren[0];
            if (is_in_pivot_chain(*next) && animated_.contains(next->mName.C_Str())) break;
            node = next;
            transform *= as_matrix(node->mTransformation);
        }
        return {node, transform};
    }

    void add_nodes() {
        for (std::vector<std::pair<const aiNode*, int>> pending{{scene_.mRootNode, -1}}; !pending.empty();) {
            const auto [first, parent] = pending.back();
            pending.pop_back();
            const auto [node, transform] = folded(*first);
            const auto joint = static_cast<std::uint32_t>(draft_.nodes.size());
            check_draft_size(joint + 1, 0);
            Joint& added =
                draft_.nodes.emplace_back(node_from_matrix(parent < 0 ? dmat4(1) : transform)).joint;
            added.parent = parent;
            const std::string name = node->mName.C_Str();
            joints_.try_emplace(name, joint);
            const bool made_up =
                parent < 0 || name.starts_with("$ColladaAutoName$") || name.starts_with("<STL_");
            if (!made_up) added.name = name;
            for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes))
                shown_.emplace_back(joint, mesh);
            for (unsigned i = node->mNumChildren; i > 0; --i)
                pending.emplace_back(node->mChildren[i - 1], joint);
        }
    }

    MaterialUse material_of(const aiMesh& mesh) {
        if (mesh.mMaterialIndex >= scene_.mNumMaterials)
            refuse_draft("a mesh names a material that the file lacks");
        const aiMaterial& given = *scene_.mMaterials[mesh.mMaterialIndex];
        const bool made_up = !options_.has_materials || given.GetName() == aiString(AI_DEFAULT_MATERIAL_NAME);
        const bool is_white = made_up && mesh.HasVertexColors(0);
        const auto [known, added] = materials_.try_emplace({mesh.mMaterialIndex, is_white});
        if (!added) return known->second;
        known->second = add_material(scene_, given, options_.origin, draft_);
        if (made_up) draft_.materials.back().material = {.color = is_white ? vec3(1) : Material().color};
        return known->second;
    }

    std::uint32_t add_skin(const aiMesh& mesh, std::uint32_t own_joint) {
        std::vector<Bone>& bones = draft_.skins.emplace_back();
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const auto joint = joints_.find(bone->mName.C_Str());
            bones.push_back(joint == joints_.end() ? Bone{own_joint}
                                                   : Bone{joint->second, as_matrix(bone->mOffsetMatrix)});
        }
        return static_cast<std::uint32_t>(draft_.skins.size() - 1);
    }

    void add_instance(std::uint32_t joint, unsigned index) {
        const auto [known, added] = instances_.try_emplace(index);
        DraftInstance& instance = known->second;
        if (added) {
            const aiMesh& given = *scene_.mMeshes[index];
            const MaterialUse use = material_of(given);
            // Beside a texture they are a shader's masks, or a scan's picture over again.
            const bool with_colors = draft_.materials[use.material].images.color == no_index;
            instance.mesh = static_cast<std::uint32_t>(draft_.meshes.size());
            draft_.meshes.push_back(read_mesh(given, use, options_.has_normals, with_colors));
            if (given.HasBones()) instance.skin = add_skin(given, joint);
        }
        instance.node = joint;
        draft_.instances.push_back(instance);
    }

    void add_light(const aiLight& given) {
        using Kind = Light::Kind;
        const auto joint = joints_.find(given.mName.C_Str());
        const vec3 power(given.mColorDiffuse.r, given.mColorDiffuse.g, given.mColorDiffuse.b);
        const float strength = max_component(power);
        if (joint == joints_.end() || given.mType == aiLightSource_AMBIENT || !(strength > 0)) return;
        const Kind kind = given.mType == aiLightSource_DIRECTIONAL ? Kind::sun
                          : given.mType == aiLightSource_SPOT      ? Kind::spot
                                                                   : Kind::point;
        // Blender's watts are converted as its glTF exporter does it. Other tools' 1 is just a lamp that is
        // on.
        const bool from_blender = options_.origin.from_blender;
        const float per_unit = kind == Kind::sun ? 683.0F
                               : from_blender    ? 683 / (4 * glm::pi<float>())
                                                 : 100.0F;
        const vec3 color = glm::max(power / strength, 0.0F);
        draft_.lights.push_back(
            {joint->second,
             {.kind = kind,
              .position = key_value(given.mPosition),
              .direction = key_value(given.mDirection),
              .color = from_blender ? srgb_from_linear(color) : color,
              .intensity = strength * per_unit,
              .cone = (options_.origin.is_fbx ? given.mAngleOuterCone : given.mAngleInnerCone) / 2}});
    }

    void add_clip(const aiAnimation& animation) {
        const double ticks_a_second = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 25;
        // COLLADA has a file's one timeline, often as an animation for each joint.
        const bool joins = !options_.origin.is_fbx && !draft_.clips.empty() && !moves_again(animation);
        if (!joins) {
            const std::string name = animation.mName.C_Str();
            draft_.clips.push_back({name.empty() || name.starts_with("combinedAnim_")
                                        ? fmt::format("clip_{}", draft_.clips.size() + 1)
                                        : name});
            moved_.clear();
        }
        for (const aiNodeAnim* given : std::span(animation.mChannels, animation.mNumChannels)) {
            const auto joint = joints_.find(given->mNodeName.C_Str());
            if (joint == joints_.end()) continue;
            moved_.insert(joint->first);
            const auto add = [&](Channel::Property property, const auto* keys, unsigned count) {
                if ((keys_ += count) > max_keys)
                    refuse_draft("its animations are over the limit of 20 million keys");
                Channel& channel =
                    draft_.clips.back().channels.emplace_back(Channel{joint->second, property});
                for (const auto& key : std::span(keys, count)) {
                    channel.times.push_back(static_cast<float>(key.mTime / ticks_a_second));
                    channel.values.push_back(key_value(key.mValue));
                }
            };
            add(Channel::Property::translation, given->mPositionKeys, given->mNumPositionKeys);
            add(Channel::Property::rotation, given->mRotationKeys, given->mNumRotationKeys);
            add(Channel::Property::scale, given->mScalingKeys, given->mNumScalingKeys);
        }
    }

    bool moves_again(const aiAnimation& animation) const {
        return std::ranges::any_of(
            std::span(animation.mChannels, animation.mNumChannels),
            [&](const aiNodeAnim* channel) { return moved_.contains(channel->mNodeName.C_Str()); });
    }

    [[noreturn]] void explain_lack_of_faces() const {
        for (const aiMesh* mesh : std::span(scene_.mMeshes, scene_.mNumMeshes)) {
            if (mesh->HasFaces() && mesh->mFaces[0].mNumIndices == 2) refuse_draft("no faces, only lines");
            if (mesh->mNumVertices > 0)
                refuse_draft(
                    "no faces, only {} vertices: it is a point cloud, or was cut short; export a mesh",
                    mesh->mNumVertices);
        }
        if (scene_.HasAnimations())
            refuse_draft("no faces: the file holds animation, but no mesh; export it with its skin");
        refuse_draft("no faces: the file holds no mesh");
    }

    const aiScene& scene_;
    const SceneOptions& options_;
    SceneDraft draft_;
    std::set<std::string> animated_;
    std::set<std::string> moved_;  ///< By the last clip.
    std::map<std::string, std::uint32_t> joints_;
    std::vector<std::pair<std::uint32_t, unsigned>> shown_;  ///< A joint, and a mesh on it.
    std::map<std::pair<unsigned, bool>, MaterialUse> materials_;
    std::map<unsigned, DraftInstance> instances_;
    std::size_t keys_ = 0;
};

}  // namespace

SceneDraft draft_of_scene(const aiScene& scene, const SceneOptions& options) {
    return SceneConverter(scene, options).run();
}

}  // namespace diorama::assimp
