// What is taken out of the room's mesh, as a scene holds it.
#pragma once

#include "core/carving.h"
#include "core/object_spec.h"
#include "formats/json_file.h"

namespace diorama {

/// From the field `carved` of an object's entry; null where it has none. `spec` has its name and kind.
std::shared_ptr<const Carving> read_carving(const JsonField& entry, const ObjectSpec& spec);
Json carving_to_json(const Carving& carving);

}  // namespace diorama
