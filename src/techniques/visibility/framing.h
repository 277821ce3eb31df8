// The closest camera, turned as it is, that has some boxes wholly on screen.
//
// Each side plane is slid in until it touches a corner. The left and right planes then meet in one line and
// the top and bottom in another, and the eye goes level with whichever line is further back.
//
// Boxes are in the world. The camera's conventions are those of geometry/camera.h.
//
//     camera = camera_framing(camera, boxes, 0.1F);
#pragma once

#include <span>

#include "techniques/geometry/camera.h"

namespace diorama {

/// `margin` is left free on every side, as a fraction of half the picture. An orthographic lens is resized,
/// and the far plane is pushed back where it would cut them. With no box the camera stays.
Camera camera_framing(Camera camera, std::span<const Obb> boxes, float margin);

}  // namespace diorama
