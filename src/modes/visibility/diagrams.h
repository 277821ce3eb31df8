// The lines that explain an answer.
#pragma once

#include "modes/visibility/census.h"
#include "techniques/visibility/screen_offset.h"

namespace diorama {

/// For a box that is off screen: a patch of the plane that parts it from the frustum, and the gap between
/// them. `in_full` also lights the frustum's own face, where that plane is one of its six.
void draw_rejection(Frame& frame, const Camera& camera, const Obb& box, vec3 color, bool in_full);

/// The object's boxes after a move, and an arrow along it.
void draw_move(Frame& frame, const Outline& outline, vec3 move, vec3 color);

/// An arrow at the edge of the camera's picture, if the target is off it. Hollow for one behind the camera.
void draw_edge_arrow(Frame& frame, const Camera& camera, vec3 target, vec3 color);

/// The rectangle that `keep` holds things in.
void draw_margin(Frame& frame, const Camera& camera, float margin, vec3 color);

}  // namespace diorama
