// The mesh of a wall, a floor, a ceiling, a ramp or stairs.
#pragma once

#include "core/structure.h"

namespace diorama {

/// Generates `model` and `tree` from `structure`, for a `Kind::built` that has no model yet. A wall's
/// materials are `edge`, `left` and `right`, as seen when walking from its `from` end to its `to` end.
void give_built_mesh(ObjectSpec& spec);

}  // namespace diorama
