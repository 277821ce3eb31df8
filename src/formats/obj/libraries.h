// Finds the MTL files of an OBJ, and in them the materials that it uses.
#pragma once

#include "formats/obj/file_search.h"
#include "formats/obj/mtl.h"

namespace diorama::obj {

/// What the steps that find a model's materials and images have in common.
struct MaterialContext {
    std::filesystem::path obj_file;
    FileSearch search;
    std::string& code_page;  ///< One for all the files of a model: see `to_utf8`.
    Warnings& warnings;
    std::vector<std::filesystem::path>& sources;
};

/// One entry for each of `grouping.materials`. Its `file` is empty where no MTL defines it.
std::vector<MtlEntry> look_up_materials(const Grouping& grouping, MaterialContext& context);

}  // namespace diorama::obj
