// Furniture in a room's mesh often reaches a little into a wall or a neighbour, and fitted boxes reach
// further. An item that overlaps anything could not be slid along it, and one with a gap would float.
#pragma once

#include "world/world.h"

namespace diorama {

/// Fits a model's boxes more closely, and trims them by up to 4 cm, until they overlap nothing where it is.
void clear_boxes(World& world, ObjectId id);
/// Grows a carved item's boxes across a gap of up to 4 cm, to what it stands or hangs on.
void close_gap(World& world, ObjectId id);

}  // namespace diorama
