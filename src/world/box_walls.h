// The room frame of a world whose walls are fixed boxes.
#pragma once

#include <span>

#include "world/object.h"

namespace diorama {

/// A box with a side that is large enough for a wall or a floor.
bool is_large_panel(const Object& object);
/// A fixed, upright box that is long, high and thin.
bool is_box_wall(const Object& object);

/// The turn about +Y, within ±45°, that lines up with the most wall. 0 where no box is like a wall.
float yaw_of_box_walls(std::span<const Object* const> objects);

}  // namespace diorama
