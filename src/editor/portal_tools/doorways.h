// Finds a doorway from geometry alone, so it works both for built walls and for a room's mesh.
#pragma once

#include "world/world.h"

namespace diorama {

/// The first hole in a wall that the ray passes through, even if a door shuts it. The opening is on the near
/// face of the wall, just in front of its trim, and faces the ray's origin.
std::optional<Opening> doorway_along(const World& world, const Ray& ray);

}  // namespace diorama
