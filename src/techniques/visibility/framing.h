// Zoom to fit: moves a camera, without rotating it, to the closest position that shows some boxes in full.
//
// Each side plane slides inward until it touches a corner. The left and right planes then meet in one line,
// and the top and bottom planes in another. The eye takes the depth of whichever line is further back.
//
// Boxes are in world space. The camera's conventions are those of geometry/camera.h.
//
//     camera = camera_framing(camera, boxes, 0.1F);
#pragma once

#include <span>

#include "techniques/geometry/camera.h"

namespace diorama {

/// `margin` is left free on every side, as a fraction of half the picture. An orthographic lens is resized.
/// The far plane moves back if it would clip the boxes. With no boxes, the camera is unchanged.
Camera camera_framing(Camera camera, std::span<const Obb> boxes, float margin);

}  // namespace diorama
