// Meshes, materials and images as plain data. A model is immutable once it is shared.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "techniques/room/survey.h"

namespace diorama {

inline constexpr std::array<std::string_view, 6> up_axis_names{"y", "z", "x", "-y", "-z", "-x"};

inline std::string_view name_of(UpAxis axis) {
    return up_axis_names.at(static_cast<std::size_t>(axis));
}

/// Eight-bit sRGB with straight alpha, top row first.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba;
};

/// An image whose pixels may be loaded on demand. Copies share the pixels.
class StoredImage {
public:
    StoredImage() : StoredImage(Image()) {}
    /// Keeps the pixels in memory.
    StoredImage(Image image);
    /// Does not keep the pixels. The `pixels` callback must reproduce those of `image`, on any thread.
    StoredImage(const Image& image, std::function<std::shared_ptr<const Image>()> pixels);

    /// May decode a file, so call it once and keep the result while you need it.
    std::shared_ptr<const Image> pixels() const { return pixels_(); }
    /// Compares the size and a hash of the pixels.
    bool operator==(const StoredImage& other) const {
        return width == other.width && height == other.height && hash_ == other.hash_;
    }

    int width = 0;
    int height = 0;

private:
    std::size_t hash_ = 0;
    std::function<std::shared_ptr<const Image>()> pixels_;
};

struct Texture {
    std::filesystem::path file;  ///< Empty for an image that is embedded in its model.
    StoredImage image;
    bool has_alpha = false;  ///< Some pixel is not opaque.
    vec3 mean_color{1};
    bool nearest = false;  ///< The file asks for nearest-neighbour filtering.
};

using TexturePtr = std::shared_ptr<const Texture>;

/// What the alpha of a material's texture does, as in glTF.
enum class AlphaMode { blend, mask, opaque };

/// Colours are sRGB, 0 to 1. All maps share the model's UVs, scale and offset.
struct Material {
    std::string name;
    vec3 color{0.8F};  ///< Multiplies the texture.
    float opacity = 1;
    vec3 emission{0};    ///< May exceed 1. It multiplies `emission_map`, or else `texture`.
    TexturePtr texture;  ///< Repeats; v = 0 is its bottom row.
    vec2 texture_scale{1};
    vec2 texture_offset{0};
    AlphaMode alpha_mode = AlphaMode::blend;
    float alpha_cutoff = 0.5F;
    bool unlit = false;

    float roughness = 1;
    float metallic = 0;
    TexturePtr roughness_metal_map;  ///< Linear: green multiplies `roughness`, and blue `metallic`.
    TexturePtr normal_map;           ///< Linear, in tangent space: red along +u, and green along +v.
    float normal_strength = 1;
    TexturePtr emission_map;
};

/// A light defined in a model file. It has no geometry.
struct Light {
    enum class Kind { point, spot, sun };

    Kind kind = Kind::point;
    vec3 position{0};
    vec3 direction{0, -1, 0};  ///< Used by spot lights and suns.
    vec3 color{1};
    float intensity = 1;  ///< In candela; for a sun, in lux.
    float cone = 0.785F;  ///< A spot light's half-angle, in radians.
};

/// A run of triangles with one material.
struct Surface {
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    std::uint32_t material = 0;
};

/// The faces of one node, or of one OBJ `o` or `g` name. Its indices are one contiguous range, which
/// `surfaces` divides by material.
struct Part {
    std::string name;  ///< UTF-8, not empty, and unique in its model.
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    std::vector<Surface> surfaces;
    Aabb bounds;
};

/// A triangle mesh with its materials, in metres, with +Y up.
struct Model {
    std::vector<vec3> positions;
    std::vector<vec3> normals;  ///< One for each position, of unit length. They may face either way.
    std::vector<vec2> uvs;      ///< One for each position, or none.
    std::vector<vec3> colors;   ///< One for each position, or none. sRGB; multiplies the material's.
    std::vector<std::uint32_t> indices;
    std::vector<Material> materials;  ///< Only the materials in use.
    std::vector<Part> parts;
    Aabb bounds;
    std::vector<Light> lights;
    /// Metres per unit, if the file states it. Set only for items, whose vertices stay in the file's unit.
    std::optional<double> stated_unit;

    MeshView mesh() const { return {positions, indices}; }
    MeshView mesh(const Part& part) const {
        return {positions, std::span(indices).subspan(part.first_index, part.index_count)};
    }
};

using ModelPtr = std::shared_ptr<const Model>;

}  // namespace diorama
