// Keeps the pixels of textures out of memory, since the renderer holds a copy of its own.
#pragma once

#include "core/model.h"

namespace diorama {

/// Images stay in memory up to this total, so that a typical room is decoded only once.
inline constexpr std::size_t most_kept_image_bytes = std::size_t{16} << 20U;

/// Stores an image that `make` can recompute.
StoredImage store_image(Image image, std::function<Image()> make);
/// Stores an image that was decoded from `encoded`. Those bytes go to a temporary file, because the original
/// may change. If no temporary file can be written, they stay in memory.
StoredImage store_image(Image image, std::string_view encoded);

}  // namespace diorama
