// A platform's path in a scene file.
#pragma once

#include "core/object_spec.h"
#include "formats/json_file.h"

namespace diorama {

/// Sets `path` and `path_seconds`.
void read_path(const JsonField& entry, ObjectSpec& spec);
Json path_to_json(const ObjectSpec& spec);

}  // namespace diorama
