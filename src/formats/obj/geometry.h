// The contents of an OBJ file, validated but still in the file's own unit, axes and order.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/progress.h"
#include "core/result.h"
#include "formats/model/mesh_builder.h"
#include "formats/model/warnings.h"

namespace diorama::obj {

/// A statement that applies to the faces after it.
struct Label {
    enum class Kind { object, group, material, smoothing, library };

    Kind kind = Kind::object;
    std::string text;
    std::uint32_t line = 0;
    std::size_t first_corner = 0;  ///< An index into its block's corners.
};

/// The faces of one block of the file.
struct Block {
    std::vector<Corner> corners;  ///< Three for each triangle.
    std::vector<Label> labels;
};

struct Geometry : VertexLists {
    std::vector<Block> blocks;
};

/// `text` must come from `read_statements`. `file` is used in messages. Fails if there are no faces.
Result<Geometry> parse_geometry(std::string_view text, const std::string& file, Warnings& warnings,
                                Progress& progress);

}  // namespace diorama::obj
