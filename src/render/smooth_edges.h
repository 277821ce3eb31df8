// Anti-aliasing for software renderers, after Reshetov's "Morphological Antialiasing" (2009).
// There, multisampling doubles the cost of a frame, and a pass in a shader costs nearly as much.
#pragma once

#include "core/model.h"

namespace diorama {

/// Finds the steps of each edge, and blends along them. Level and upright edges stay sharp.
void smooth_edges(Image& image);

}  // namespace diorama
