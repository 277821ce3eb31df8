// Finds a doorway by its shape alone, so one that is built and one in a room's mesh are the same to it.
#pragma once

#include "world/world.h"

namespace diorama {

/// The first hole in a wall that the ray passes through, whether a door shuts it or not. The opening is on
/// the near face of the wall, proud of its trim, and faces where the ray comes from.
std::optional<Opening> doorway_along(const World& world, const Ray& ray);

}  // namespace diorama
