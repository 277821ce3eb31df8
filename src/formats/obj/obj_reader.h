// Wavefront OBJ, with its MTL files and images, as people's tools really write them.
#pragma once

#include "formats/model_file.h"
#include "formats/obj/mtl.h"

namespace diorama::obj {

/// Without a `dialect`, each MTL file is read in the one that its comments name.
Result<RawModel> read_obj(const std::filesystem::path& file, Progress& progress,
                          std::optional<MtlDialect> dialect = {});

}  // namespace diorama::obj
