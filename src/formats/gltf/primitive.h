// One primitive of a glTF mesh as triangles: from accessors, or by Draco.
#pragma once

#include "formats/gltf/gltf_materials.h"

namespace diorama::gltf {

/// As its accessors state it, with nothing decoded. 0 for points and lines.
std::size_t stated_triangles(const tinygltf::Model& model, const tinygltf::Primitive& primitive);

/// `weights` are those of its morph targets.
DraftMesh read_primitive(GltfDocument& document, const tinygltf::Primitive& primitive,
                         std::span<const double> weights, const UvSource& uvs);

}  // namespace diorama::gltf
