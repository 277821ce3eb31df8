// A world at one moment between ticks, as a value. See `World::snapshot`.
#pragma once

#include "core/heap_bytes.h"
#include "world/world.h"

namespace diorama {

/// The memory that it does not share with `before`, which may be null.
std::size_t bytes_beyond(const WorldSnapshot& snapshot, const WorldSnapshot* before);

/// Without its models and the other things that it shares.
std::size_t heap_bytes(const ObjectSpec& spec);

}  // namespace diorama
