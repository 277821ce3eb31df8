// The mesh of a wall, a floor, a ceiling, a ramp or stairs.
#pragma once

#include "core/structure.h"

namespace diorama {

/// Gives a `Kind::built` that has no `model` one, and a `tree`, from its `structure`. A wall's materials are
/// `left` and `right`, for someone who goes from its `from` to its `to`, and `edge`.
void give_built_mesh(ObjectSpec& spec);

}  // namespace diorama
