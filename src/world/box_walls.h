// Finds the room frame (the axes aligned with the walls) of a world whose walls are fixed boxes.
#pragma once

#include <span>

#include "world/object.h"

namespace diorama {

/// Whether the object is a box with a face large enough to be a wall or a floor.
bool is_large_panel(const Object& object);
/// Whether the object is a fixed, upright box that is long, high and thin.
bool is_box_wall(const Object& object);

/// The yaw, within ±45°, that aligns with the largest wall area. Built walls count too. 0 if there are no
/// walls.
float yaw_of_box_walls(std::span<const Object* const> objects);

}  // namespace diorama
