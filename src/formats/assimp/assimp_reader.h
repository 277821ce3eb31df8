// Reads FBX, COLLADA, PLY and STL with assimp. Each function is a `DraftReader`.
#pragma once

#include "formats/model/isolation.h"

namespace diorama::assimp {

SceneDraft read_fbx(const std::filesystem::path& file, const Allowance& allow);
SceneDraft read_collada(const std::filesystem::path& file, const Allowance& allow);
SceneDraft read_ply(const std::filesystem::path& file, const Allowance& allow);
SceneDraft read_stl(const std::filesystem::path& file, const Allowance& allow);

}  // namespace diorama::assimp
