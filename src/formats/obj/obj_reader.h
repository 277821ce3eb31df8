// Reads Wavefront OBJ with its MTL files and images, tolerating the quirks of real exporters.
#pragma once

#include "formats/model_file.h"
#include "formats/obj/mtl.h"

namespace diorama::obj {

/// If `dialect` is unset, each MTL file's dialect is detected from its comments.
Result<RawModel> read_obj(const std::filesystem::path& file, Progress& progress,
                          std::optional<MtlDialect> dialect = {});

}  // namespace diorama::obj
