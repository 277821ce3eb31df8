// Reads glTF 2 and GLB.
#pragma once

#include "formats/model/isolation.h"

namespace diorama::gltf {

/// What our own exports have as `asset.generator`.
inline constexpr std::string_view own_generator = "Diorama";

/// A `DraftReader`.
SceneDraft read_gltf(const std::filesystem::path& file, const Allowance& allow);

}  // namespace diorama::gltf
