// What an OBJ file says, checked but not yet arranged: in its own unit, axes and order.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/progress.h"
#include "core/result.h"
#include "formats/obj/warnings.h"
#include "techniques/geometry/pose.h"

namespace diorama::obj {

inline constexpr std::uint32_t no_index = 0xFFFFFFFF;

/// Indices from 0, all in range.
struct Corner {
    std::uint32_t position = 0;
    std::uint32_t uv = no_index;
    std::uint32_t normal = no_index;
};

/// A statement that holds for the faces after it.
struct Label {
    enum class Kind { object, group, material, smoothing, library };

    Kind kind = Kind::object;
    std::string text;
    std::uint32_t line = 0;
    std::size_t first_corner = 0;  ///< In its block.
};

/// The faces of a stretch of the file.
struct Block {
    std::vector<Corner> corners;  ///< Three for each triangle.
    std::vector<Label> labels;
};

struct Geometry {
    std::vector<dvec3> positions;
    std::vector<vec3> colors;  ///< One for each position, 0 to 1, or none.
    std::vector<vec2> uvs;
    std::vector<vec3> normals;  ///< Of unit length, or zero where the file's is of no use.
    std::vector<Block> blocks;
};

/// `text` is normalised. `file` is for messages. Fails where there is no face.
Result<Geometry> parse_geometry(std::string_view text, const std::string& file, Warnings& warnings,
                                Progress& progress);

}  // namespace diorama::obj
