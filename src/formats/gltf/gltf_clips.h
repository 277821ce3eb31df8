// glTF's animations as clips.
#pragma once

#include "formats/gltf/document.h"

namespace diorama::gltf {

/// `joints` has the joint of each of the file's nodes, or `no_index`. Only moves, turns and scales are read.
std::vector<Clip> read_clips(GltfDocument& document, std::span<const std::uint32_t> joints);

}  // namespace diorama::gltf
