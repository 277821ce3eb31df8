// The changes to a level that take more than one call to the world. The world reports each of those calls to
// the undo history (undo/change_log.h), so no edit has to record itself.
#pragma once

#include "editor/items/item.h"

namespace diorama {

/// Adds a new item under this name, or changes nothing.
Result<ObjectId> add_item(World& world, const Item& item, const std::string& name, const Pose& pose);
/// Moves an object to `pose`, and zeroes its velocity if it is loose.
void put_at_rest(World& world, ObjectId id, const Pose& pose);
/// Reparents an object's children to its parent, and returns them.
std::vector<ObjectId> release_children(World& world, ObjectId id);

}  // namespace diorama
