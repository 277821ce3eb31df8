#include "formats/assimp/assimp_mesh.h"

#include <algorithm>

#include <meshoptimizer.h>

#include "techniques/geometry/detail/triangulate.h"

namespace diorama::assimp {
namespace {

/// By our own ear clipping: assimp's fills the doors and windows of many walls.
void read_faces(const aiMesh& given, DraftMesh& mesh) {
    std::vector<dvec3> outline;
    std::vector<std::uint32_t> corners;
    for (const aiFace& face : std::span(given.mFaces, given.mNumFaces)) {
        if (face.mNumIndices < 3) continue;
        outline.clear();
        for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
            if (index >= given.mNumVertices)
                refuse_draft("vertex index {} is out of range: its mesh has {} vertices", index,
                             given.mNumVertices);
            if (!std::isfinite(glm::length(outline.emplace_back(mesh.positions[index]))))
                refuse_draft("a position is not a finite number");
        }
        corners = {0, 1, 2};
        if (face.mNumIndices > 3) {
            corners.clear();
            triangulate(outline, corners);
        }
        for (const std::uint32_t corner : corners) mesh.indices.push_back(face.mIndices[corner]);
    }
}

void read_weights(const aiMesh& given, DraftMesh& mesh) {
    mesh.bones.resize(given.mNumVertices, glm::uvec4(0));
    mesh.weights.resize(given.mNumVertices, vec4(0));
    for (std::uint32_t bone = 0; bone < given.mNumBones; ++bone) {
        for (const aiVertexWeight& share :
             std::span(given.mBones[bone]->mWeights, given.mBones[bone]->mNumWeights)) {
            if (share.mVertexId < given.mNumVertices)
                mesh.add_influence(share.mVertexId, bone, share.mWeight);
        }
    }
}

/// assimp gives each corner a vertex of its own. This also drops those that no face uses.
void weld(DraftMesh& mesh) {
    const auto for_each_list = [&](const auto& visit) {
        std::apply([&](auto&... lists) { ((lists.empty() ? void() : visit(lists)), ...); },
                   std::tie(mesh.positions, mesh.normals, mesh.uvs, mesh.colors, mesh.bones, mesh.weights));
    };
    std::vector<meshopt_Stream> streams;
    for_each_list([&](auto& list) { streams.push_back({list.data(), sizeof list[0], sizeof list[0]}); });
    std::vector<unsigned> numbers(mesh.positions.size());
    const std::size_t kept =
        meshopt_generateVertexRemapMulti(numbers.data(), mesh.indices.data(), mesh.indices.size(),
                                         numbers.size(), streams.data(), streams.size());
    for (std::uint32_t& index : mesh.indices) index = numbers[index];
    for_each_list([&](auto& list) {
        meshopt_remapVertexBuffer(list.data(), list.data(), list.size(), sizeof list[0], numbers.data());
        list.resize(kept);
    });
}

}  // namespace

std::size_t count_triangles(const aiMesh& mesh) {
    std::size_t count = 0;
    for (unsigned i = 0; mesh.HasFaces() && i < mesh.mNumFaces; ++i)
        count += std::max(mesh.mFaces[i].mNumIndices, 2U) - 2;
    return count;
}

DraftMesh read_mesh(const aiMesh& given, const MaterialUse& use, bool with_normals, bool with_colors) {
    DraftMesh mesh{.material = use.material};
    const auto vector_of = [](const aiVector3D& value) { return vec3(value.x, value.y, value.z); };
    const aiVector3D* uvs = given.mTextureCoords[given.HasTextureCoords(use.uv_set) ? use.uv_set : 0];
    const aiUVTransform& moved = use.uv_transform;
    bool all_black = true;
    for (unsigned i = 0; i < given.mNumVertices; ++i) {
        mesh.positions.push_back(vector_of(given.mVertices[i]) + 0.0F);  // So that -0 welds with 0.
        if (with_normals && given.HasNormals()) mesh.normals.push_back(vector_of(given.mNormals[i]));
        if (uvs != nullptr)
            mesh.uvs.emplace_back(uvs[i].x * moved.mScaling.x + moved.mTranslation.x,
                                  uvs[i].y * moved.mScaling.y + moved.mTranslation.y);
        if (!with_colors || !given.HasVertexColors(0)) continue;
        const aiColor4D& color = given.mColors[0][i];
        all_black &= mesh.colors.emplace_back(color.r, color.g, color.b) == vec3(0);
    }
    if (all_black) mesh.colors.clear();  // Some tools write black for no colour at all.
    read_faces(given, mesh);
    if (given.HasBones()) read_weights(given, mesh);
    weld(mesh);
    return mesh;
}

}  // namespace diorama::assimp
