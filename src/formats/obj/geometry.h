// What an OBJ file says, checked but not yet arranged: in its own unit, axes and order.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/progress.h"
#include "core/result.h"
#include "formats/model/mesh_builder.h"
#include "formats/model/warnings.h"

namespace diorama::obj {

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

struct Geometry : VertexLists {
    std::vector<Block> blocks;
};

/// `text` is normalised. `file` is for messages. Fails where there is no face.
Result<Geometry> parse_geometry(std::string_view text, const std::string& file, Warnings& warnings,
                                Progress& progress);

}  // namespace diorama::obj
