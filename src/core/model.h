// Meshes, materials and images as plain data. A model never changes once it is shared.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "techniques/room/survey.h"

namespace diorama {

inline constexpr std::array<std::string_view, 2> up_axis_names{"y", "z"};

inline std::string_view name_of(UpAxis axis) {
    return up_axis_names.at(static_cast<std::size_t>(axis));
}

/// Eight-bit sRGB with straight alpha, top row first.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba;
};

struct Texture {
    std::filesystem::path file;
    Image image;
    bool has_alpha = false;  ///< Some pixel is not opaque.
    vec3 mean_color{1};
};

/// Colours are sRGB, 0 to 1.
struct Material {
    std::string name;
    vec3 color{0.8F};  ///< `Kd` as written.
    float opacity = 1;
    vec3 emission{0};  ///< May exceed 1.
    vec3 specular{0};
    float shininess = 0;
    std::shared_ptr<const Texture> texture;  ///< Repeats; v = 0 is its bottom row.
    vec2 texture_scale{1};
    vec2 texture_offset{0};
};

/// A run of triangles with one material.
struct Surface {
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    std::uint32_t material = 0;
};

/// The faces under one `o` or `g` name. Its indices are one run, which its surfaces divide.
struct Part {
    std::string name;  ///< UTF-8, not empty, and unique in its model.
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    std::vector<Surface> surfaces;
    Aabb bounds;
};

/// In metres, with +Y up.
struct Model {
    std::vector<vec3> positions;
    std::vector<vec3> normals;  ///< One for each position, of unit length. They may face either way.
    std::vector<vec2> uvs;      ///< One for each position, or none.
    std::vector<vec3> colors;   ///< One for each position, or none. sRGB; multiplies the material's.
    std::vector<std::uint32_t> indices;
    std::vector<Material> materials;  ///< Those in use.
    std::vector<Part> parts;
    Aabb bounds;

    MeshView mesh() const { return {positions, indices}; }
    MeshView mesh(const Part& part) const {
        return {positions, std::span(indices).subspan(part.first_index, part.index_count)};
    }
};

using ModelPtr = std::shared_ptr<const Model>;

}  // namespace diorama
