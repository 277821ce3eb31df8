// Gives a model its materials, from the MTL files that it names, with their images found and decoded.
#pragma once

#include "formats/model/file_search.h"
#include "formats/obj/mtl.h"

namespace diorama::obj {

/// What the steps that find a model's materials and images have in common.
struct MaterialContext {
    std::filesystem::path obj_file;
    FileSearch search;
    std::string& code_page;  ///< One for all the files of a model: see `to_utf8`.
    Warnings& warnings;
    std::vector<std::filesystem::path>& sources;
    std::optional<MtlDialect> dialect;
};

/// Whatever is missing or broken is a warning. False if it was cancelled.
bool load_materials(Model& model, const Grouping& grouping, MaterialContext& context, Progress& progress);

}  // namespace diorama::obj
