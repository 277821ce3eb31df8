// One of assimp's meshes as triangles with shared vertices.
#pragma once

#include "formats/assimp/assimp_materials.h"

namespace diorama::assimp {

std::size_t count_triangles(const aiMesh& mesh);

/// Its bones are numbered as the mesh lists them.
DraftMesh read_mesh(const aiMesh& given, const MaterialUse& use, bool with_normals, bool with_colors);

}  // namespace diorama::assimp
