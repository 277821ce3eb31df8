// Parses an MTL file. Each statement is checked and respelled, then read by tinyobjloader.
#pragma once

#include "core/model.h"
#include "formats/obj/grouping.h"

namespace diorama::obj {

/// What wrote an MTL file decides what its numbers mean.
enum class MtlDialect {
    plain,
    blender,     ///< Colours are linear, a texture replaces `Kd`, and its PBR numbers are in Phong's slots.
    sweet_home,  ///< A texture replaces `Kd`.
};

/// A material whose images are still names. An empty name is no image.
struct MtlEntry {
    Material material;
    bool has_color = false;
    Mention color_map;
    Mention opacity_map;
    Mention emission_map;
    Mention normal_map;
    Mention roughness_map;
    Mention metal_map;
    bool texture_replaces_color = false;
    std::filesystem::path file;
};

/// `text` is normalised. A bad line is skipped with a warning.
std::vector<MtlEntry> parse_mtl(std::string_view text, const std::filesystem::path& file, Warnings& warnings,
                                std::optional<MtlDialect> dialect = {});

}  // namespace diorama::obj
