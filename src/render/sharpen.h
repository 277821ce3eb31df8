#pragma once

#include "core/model.h"

namespace diorama {

/// An unsharp mask, for a picture that is about to be stretched. It makes up for the blur of bilinear
/// filtering.
Image sharpened(const Image& image);

}  // namespace diorama
