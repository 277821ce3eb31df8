// Parses one block of an OBJ file. Each statement is validated and normalised, then read by tinyobjloader.
#pragma once

#include <mutex>

#include "formats/obj/geometry.h"

namespace diorama::obj {

/// The number of each kind of element in some OBJ text.
struct ElementCounts {
    std::uint32_t lines = 0;
    std::uint32_t positions = 0;
    std::uint32_t uvs = 0;
    std::uint32_t normals = 0;
    std::uint32_t triangles = 0;

    static ElementCounts of(std::string_view text);
    ElementCounts operator+(const ElementCounts& other) const;
};

/// State shared by all blocks. The arrays already have their final sizes, and each block fills its own range.
struct SharedParse {
    const std::string& file;
    Geometry& geometry;
    std::once_flag colors_made;  ///< Colours are allocated at the first one, and start out negative.
};

struct ParsedBlock {
    std::vector<Corner> corners;
    std::vector<std::uint32_t> face_sizes;
    std::vector<Label> labels;  ///< Their `first_corner` counts corners after triangulation.
    std::size_t triangle_count = 0;
    Warnings warnings;
    std::optional<Error> error;
    bool has_lines = false;
    std::uint32_t free_form_line = 0;  ///< The first line with free-form geometry, or 0.
    std::uint32_t decimal_comma_line = 0;
    bool has_decimal_points = false;
};

ParsedBlock parse_block(std::string_view text, const ElementCounts& before, SharedParse& shared);

}  // namespace diorama::obj
