#pragma once

#include <span>

#include "core/model.h"
#include "core/result.h"

namespace diorama {

/// Frames that share a palette.
struct GifShot {
    int hundredths_a_frame = 0;
    std::vector<Image> frames;
};

/// A GIF that loops. Each frame holds only the pixels that have changed, so a still camera costs little.
Result<std::string> encode_gif(std::span<const GifShot> shots);

}  // namespace diorama
