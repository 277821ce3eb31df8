#pragma once

#include "formats/exported_parts.h"
#include "world/world.h"

namespace diorama {

/// All shown objects, for export to a model file. The world must not change while the result is in use.
ExportedObjects exported_objects(const World& world);

}  // namespace diorama
