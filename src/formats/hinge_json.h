// Reads and writes a door's hinge in a scene file.
#pragma once

#include "core/hinge.h"
#include "formats/json_file.h"

namespace diorama {

Hinge hinge_from_json(const JsonField& entry);
Json hinge_to_json(const Hinge& hinge);

}  // namespace diorama
