// White models of one part, centred on the origin, that fill a cube of edge 1. Scale them to size.
#pragma once

#include "core/model.h"

namespace diorama {

const ModelPtr& unit_box();
const ModelPtr& unit_sphere();

}  // namespace diorama
