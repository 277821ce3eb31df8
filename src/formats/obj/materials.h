// Gives a model its materials, from the MTL files that it names, with their images found and decoded.
#pragma once

#include "formats/model/file_search.h"
#include "formats/obj/mtl.h"

namespace diorama::obj {

/// State shared by the steps that load a model's materials and images.
struct MaterialContext {
    std::filesystem::path obj_file;
    FileSearch search;
    std::string& code_page;  ///< One for all the files of a model: see `to_utf8`.
    Warnings& warnings;
    std::vector<std::filesystem::path>& sources;
    std::optional<MtlDialect> dialect;
};

/// Anything missing or broken becomes a warning. False if cancelled.
bool load_materials(Model& model, const Grouping& grouping, MaterialContext& context, Progress& progress);

}  // namespace diorama::obj
