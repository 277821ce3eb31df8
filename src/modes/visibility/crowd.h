// A seeded field of boxes to run every method on. They are not objects of the world, and nothing hits them.
#pragma once

#include "core/frame.h"
#include "modes/visibility/recipes.h"

namespace diorama {

inline constexpr int largest_crowd = 1'000'000;

/// Around the origin, at the same density whatever their number. One in 25 is a long beam.
BoxBatch make_crowd(int count);

/// Solid boxes for those on screen, nearest first up to a limit, and a tick for the rest of them.
/// `with_culled` gives the others a faint tick too.
void draw_crowd(Frame& frame, const BoxBatch& crowd, const Camera& camera, vec3 color, bool with_culled);

}  // namespace diorama
