// Sorts the triangles of an OBJ file into parts and materials, by its `o`, `g` and `usemtl` statements.
#pragma once

#include <span>

#include "formats/obj/geometry.h"

namespace diorama::obj {

/// A name used in the file, and the line where it first appears.
struct Mention {
    std::string name;
    std::uint32_t line = 0;  ///< 0 for the material of faces that come before any `usemtl`.
};

struct Grouping {
    std::vector<Run> runs;  ///< By part, then by material.
    std::vector<std::string> part_names;
    std::vector<Mention> materials;  ///< Only those that have faces.
    std::vector<Mention> libraries;  ///< The rest of each `mtllib` line, as written.
};

/// The runs point into `blocks`.
Grouping group_triangles(std::vector<Block>& blocks);

}  // namespace diorama::obj
