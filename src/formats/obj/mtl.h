// Parses an MTL file. Each statement is checked and respelled, then read by tinyobjloader.
#pragma once

#include "core/model.h"
#include "formats/obj/grouping.h"

namespace diorama::obj {

/// A material whose images are still names. An empty name is no image.
struct MtlEntry {
    Material material;
    bool has_color = false;
    Mention color_map;
    Mention opacity_map;
    Mention emission_map;
    std::filesystem::path file;
};

/// `text` is normalised. A bad line is skipped with a warning.
std::vector<MtlEntry> parse_mtl(std::string_view text, const std::filesystem::path& file, Warnings& warnings);

}  // namespace diorama::obj
