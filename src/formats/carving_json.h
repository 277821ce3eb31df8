// Reads and writes a `Carving` (triangles taken out of the room's mesh) in a scene file.
#pragma once

#include "core/carving.h"
#include "core/object_spec.h"
#include "formats/json_file.h"

namespace diorama {

/// Reads the `carved` field of an object's entry, or returns null if there is none. `spec` must already have
/// its name and kind.
std::shared_ptr<const Carving> read_carving(const JsonField& entry, const ObjectSpec& spec);
Json carving_to_json(const Carving& carving);

}  // namespace diorama
