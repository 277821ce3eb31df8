// Answers by clipping polygons in the world, with no separating axis and nothing of `Frustum`.
#pragma once

#include <optional>

#include "support/geometry.h"
#include "techniques/geometry/camera.h"
#include "techniques/visibility/screen_offset.h"

namespace diorama::test {

/// With the frustum grown by `slack` metres on every side, or shrunk where that is negative.
bool holds_by_clipping(const Camera& camera, const Obb& box, Fit fit, double slack);

/// Nothing where a hair's breadth would change the answer.
std::optional<bool> clear_answer(const Camera& camera, const Obb& box, Fit fit);

/// Perspective or orthographic, at any rotation, with a short frustum so that every plane matters.
Camera random_camera(Random& random);

/// Near the frustum's surface: from a speck to larger than it all, and some flat, some lined up with it.
Obb random_box(Random& random, const Camera& camera);

/// `usual`, or `thorough` where the environment has DIORAMA_THOROUGH.
int case_count(int usual, int thorough);

}  // namespace diorama::test
