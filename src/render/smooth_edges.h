// CPU anti-aliasing (MLAA) for software renderers, after Reshetov's "Morphological Antialiasing" (2009). On
// those renderers MSAA doubles the cost of a frame, and a shader pass costs nearly as much.
#pragma once

#include "core/model.h"

namespace diorama {

/// Finds the stair steps of each edge, and blends along them. Horizontal and vertical edges stay sharp.
void smooth_edges(Image& image);

}  // namespace diorama
