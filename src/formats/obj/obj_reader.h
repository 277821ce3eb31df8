// Wavefront OBJ, with its MTL files and images, as people's tools really write them.
#pragma once

#include "formats/model_file.h"

namespace diorama::obj {

Result<RawModel> read_obj(const std::filesystem::path& file, Progress& progress);

}  // namespace diorama::obj
