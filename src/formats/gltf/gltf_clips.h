// Converts glTF animations to clips.
#pragma once

#include "formats/gltf/document.h"

namespace diorama::gltf {

/// `joints` maps each node of the file to its joint, or to `no_index`. Only translation, rotation and scale
/// channels are read.
std::vector<Clip> read_clips(GltfDocument& document, std::span<const std::uint32_t> joints);

}  // namespace diorama::gltf
