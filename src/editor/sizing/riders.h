// All that an item bears, fixed or loose, for a change of its size.
#pragma once

#include "editor/stacking/stacks.h"

namespace diorama {

struct Rider {
    ObjectId id;
    ObjectId base;  ///< The lowest of its stack, which is on the item itself.
};

/// What stands or hangs on nothing but the item, or on those in turn.
std::vector<Rider> riders_of(const World& world, const Stacks& stacks, ObjectId item);

}  // namespace diorama
