// A "draft" is a scene graph as glTF or assimp gives it, in plain data: nodes, their meshes, skins and clips.
#pragma once

#include "core/rig.h"
#include "formats/model/texture_set.h"
#include "formats/model_file.h"

namespace diorama {

using glm::dmat4;

/// Triangles of one material. Each attribute list is either empty or as long as `positions`. No vertex is
/// unused.
struct DraftMesh {
    std::vector<vec3> positions;
    std::vector<vec3> normals;
    std::vector<vec2> uvs;
    std::vector<vec3> colors;
    std::vector<glm::uvec4> bones;  ///< Indices into the skin of the mesh's instance.
    std::vector<vec4> weights;
    std::vector<std::uint32_t> indices;
    std::uint32_t material = 0;
    bool flat = false;  ///< Use flat shading if there are no normals.

    /// Adds a bone weight. A vertex keeps only its four largest.
    void add_influence(std::size_t vertex, std::uint32_t bone, float weight);
};

struct DraftNode {
    Joint joint;
    dmat4 transform{1};  ///< `joint.rest`, but in doubles and with any shear.
};

/// One instance of a mesh. The instances of one node are consecutive, and become one part.
struct DraftInstance {
    std::uint32_t node = 0;
    std::uint32_t mesh = 0;
    std::uint32_t skin = no_index;
    mat4 offset{1};  ///< Relative to the node.
};

struct DraftLight {
    std::uint32_t node = 0;
    Light light;  ///< In its node's space.
};

struct DraftImage {
    std::string name;  ///< The path of its file, unless it is embedded.
    std::string bytes;
    bool embedded = false;
    bool nearest = false;
};

struct DraftMaterial {
    Material material;  ///< Without its maps.
    MaterialImages images;
    bool texture_replaces_color = false;
    float transmission = 0;
};

struct SceneDraft {
    std::vector<DraftNode> nodes;  ///< Parents first.
    std::vector<DraftMesh> meshes;
    std::vector<DraftInstance> instances;
    std::vector<std::vector<Bone>> skins;
    std::vector<Clip> clips;
    std::vector<DraftLight> lights;
    std::vector<DraftMaterial> materials;
    std::vector<DraftImage> images;
    RoomUnits stated;
    RoomUnits hint;
    bool is_own_export = false;
    std::vector<std::string> warnings;           ///< Causes, without the file's name.
    std::vector<std::filesystem::path> sources;  ///< Files read besides the model's own and its images.
};

/// Thrown by a reader, and caught by `read_isolated`.
struct DraftFault {
    std::string cause;
    std::size_t line = 0;
};

template <typename... Args>
[[noreturn]] void refuse_draft(fmt::format_string<Args...> format, Args&&... args) {
    throw DraftFault{fmt::format(format, std::forward<Args>(args)...)};
}

/// Refuses a scene that has grown past the limits on nodes or triangles.
void check_draft_size(std::size_t nodes, std::size_t triangles);
/// Decomposes a matrix. A reflection becomes a negative X scale. The joint's rest pose loses any shear.
DraftNode node_from_matrix(const dmat4& transform);
dmat4 matrix_from_trs(dvec3 translation, glm::dquat rotation, dvec3 scale);

/// Bakes every instance's transform into one model, and decodes the images.
Result<RawModel> flatten_draft(SceneDraft draft, const std::filesystem::path& file, Progress& progress);

}  // namespace diorama
