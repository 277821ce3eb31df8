// The room frame of a world whose walls are fixed boxes.
#pragma once

#include <span>

#include "world/object.h"

namespace diorama {

/// The turn about +Y, within ±45°, that lines up with the most wall. 0 where no box is like a wall.
float yaw_of_box_walls(std::span<const Object* const> objects);

}  // namespace diorama
