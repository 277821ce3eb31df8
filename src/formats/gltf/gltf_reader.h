// Reads glTF 2 and GLB.
#pragma once

#include "formats/model/isolation.h"

namespace diorama::gltf {

/// The `asset.generator` of our own exports.
inline constexpr std::string_view own_generator = "Diorama";

/// A `DraftReader`.
SceneDraft read_gltf(const std::filesystem::path& file, const Allowance& allow);

}  // namespace diorama::gltf
