#pragma once

#include "core/model.h"

namespace diorama {

/// Whether an image is small, has few colours, and has hard steps instead of gradients. Most model formats
/// cannot ask for nearest-neighbour filtering, so it has to be guessed.
bool looks_like_pixel_art(const Image& image);

}  // namespace diorama
