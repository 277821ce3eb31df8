// A world at one moment between ticks, as a value. See `World::snapshot`.
#pragma once

#include "core/heap_bytes.h"
#include "world/world.h"

namespace diorama {

/// The bytes that `snapshot` does not share with `before`, which may be null.
std::size_t bytes_beyond(const WorldSnapshot& snapshot, const WorldSnapshot* before);

/// The spec's own heap memory, excluding its model and other shared data.
std::size_t heap_bytes(const ObjectSpec& spec);

}  // namespace diorama
