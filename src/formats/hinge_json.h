// A door's hinge, as a scene holds it.
#pragma once

#include "core/hinge.h"
#include "formats/json_file.h"

namespace diorama {

Hinge hinge_from_json(const JsonField& entry);
Json hinge_to_json(const Hinge& hinge);

}  // namespace diorama
