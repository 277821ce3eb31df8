// Adjusts the collision boxes of carved furniture. Such furniture often pokes slightly into a wall or a
// neighbour, and its fitted boxes more so. An overlapping item could not slide, and one with a gap would
// float.
#pragma once

#include "world/world.h"

namespace diorama {

/// Refits a model's boxes more tightly, and trims them by up to 4 cm, until they overlap nothing.
void clear_boxes(World& world, ObjectId id);
/// Grows a carved item's boxes across a gap of up to 4 cm, to what it stands or hangs on.
void close_gap(World& world, ObjectId id);

}  // namespace diorama
