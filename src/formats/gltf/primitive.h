// Converts one primitive of a glTF mesh to triangles, from accessors or from Draco data.
#pragma once

#include "formats/gltf/gltf_materials.h"

namespace diorama::gltf {

/// The triangle count according to the accessors, without decoding. 0 for points and lines.
std::size_t stated_triangles(const tinygltf::Model& model, const tinygltf::Primitive& primitive);

/// `weights` are the morph target weights.
DraftMesh read_primitive(GltfDocument& document, const tinygltf::Primitive& primitive,
                         std::span<const double> weights, const UvSource& uvs);

}  // namespace diorama::gltf
