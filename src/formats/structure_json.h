// What is built, as a scene holds it.
#pragma once

#include "core/structure.h"
#include "formats/json_file.h"

namespace diorama {

/// From an object's whole entry. Null where it has none, which is a fault for a `Kind::built`.
std::shared_ptr<const Structure> structure_from_json(const JsonField& object, Kind kind);
Json structure_to_json(const Structure& structure);

}  // namespace diorama
