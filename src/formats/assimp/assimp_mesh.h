// Converts one assimp mesh to indexed triangles.
#pragma once

#include "formats/assimp/assimp_materials.h"

namespace diorama::assimp {

std::size_t count_triangles(const aiMesh& mesh);

/// The result's bone indices follow the order of `given`'s own bone list.
DraftMesh read_mesh(const aiMesh& given, const MaterialUse& use, bool with_normals, bool with_colors);

}  // namespace diorama::assimp
