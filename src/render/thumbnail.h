// The steps before and after drawing a thumbnail.
#pragma once

#include "core/frame.h"

namespace diorama {

/// The items alone, brought to one size, with a camera that they fill and the sun before them.
Frame thumbnail_frame(std::span<const DrawItem> items);

/// Half as wide and high, and from premultiplied alpha to straight.
Image downsample_thumbnail(const Image& large);

}  // namespace diorama
