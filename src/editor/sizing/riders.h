// Finds everything, fixed or loose, that rests on an item and must follow when the item is resized.
#pragma once

#include "editor/stacking/stacks.h"

namespace diorama {

struct Rider {
    ObjectId id;
    ObjectId base;  ///< The lowest object of its stack, which rests on the item directly.
};

/// The objects that are supported only by the item, directly or through other riders.
std::vector<Rider> riders_of(const World& world, const Stacks& stacks, ObjectId item);

}  // namespace diorama
