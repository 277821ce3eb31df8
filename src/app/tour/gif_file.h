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

/// Encodes a looping GIF. Each frame stores only the changed pixels, so shots with a still camera are small.
Result<std::string> encode_gif(std::span<const GifShot> shots);

}  // namespace diorama
