// Keeps the pixels of textures out of memory, since the renderer holds a copy of its own.
#pragma once

#include "core/model.h"

namespace diorama {

/// Images stay in memory while they take no more than this together, so that a usual room is decoded once.
inline constexpr std::size_t most_kept_image_bytes = std::size_t{16} << 20U;

/// For an image that `make` can work out again.
StoredImage store_image(Image image, std::function<Image()> make);
/// For an image that was decoded from `encoded`. Those bytes go to a temporary file, because their own file
/// may change. Where none can be written they stay in memory.
StoredImage store_image(Image image, std::string_view encoded);

}  // namespace diorama
