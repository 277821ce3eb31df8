#pragma once

#include "core/model.h"
#include "core/result.h"

namespace diorama {

Result<Image> read_image(const std::filesystem::path& file);
Status write_png(const std::filesystem::path& file, const Image& image);

}  // namespace diorama
