// Parses an MTL file. Each statement is validated and normalised, then read by tinyobjloader.
#pragma once

#include "core/model.h"
#include "formats/obj/grouping.h"

namespace diorama::obj {

/// Which tool wrote an MTL file. That decides how its numbers are interpreted.
enum class MtlDialect {
    plain,
    blender,  ///< Colours are linear, a texture replaces `Kd`, and PBR values are stored in the Phong fields.
    sweet_home,  ///< A texture replaces `Kd`.
};

/// A material whose images are not loaded yet. An empty name means no image.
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

/// `text` must come from `read_statements`. A bad line is skipped with a warning.
std::vector<MtlEntry> parse_mtl(std::string_view text, const std::filesystem::path& file, Warnings& warnings,
                                std::optional<MtlDialect> dialect = {});

}  // namespace diorama::obj
