// The box that stands in for a model that is missing.
#pragma once

#include "core/object_spec.h"

namespace diorama {

/// A placeholder model as large as the object's collision boxes.
ModelPtr placeholder_for(const ObjectSpec& spec);
bool is_placeholder(const ObjectSpec& spec);

}  // namespace diorama
