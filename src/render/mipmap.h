#pragma once

#include "core/model.h"

namespace diorama {

/// The next level of a mipmap: half as wide and high, rounded down, but at least one pixel.
Image halved(const Image& image);

}  // namespace diorama
