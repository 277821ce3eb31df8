// Reads and writes the `Structure` of a built object in a scene file.
#pragma once

#include "core/structure.h"
#include "formats/json_file.h"

namespace diorama {

/// `object` is the object's whole entry. Returns null if it has no structure, which is an error for a
/// `Kind::built`.
std::shared_ptr<const Structure> structure_from_json(const JsonField& object, Kind kind);
Json structure_to_json(const Structure& structure);

}  // namespace diorama
