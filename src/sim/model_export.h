#pragma once

#include "formats/exported_parts.h"
#include "world/world.h"

namespace diorama {

/// All that is shown, for a model file. The world must not change while it is in use.
ExportedObjects exported_objects(const World& world);

}  // namespace diorama
