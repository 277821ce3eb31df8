#pragma once

#include "core/model.h"

namespace diorama {

/// Small, of few colours, and with steps between them and no gradients. Most formats cannot say that an image
/// is.
bool looks_like_pixel_art(const Image& image);

}  // namespace diorama
