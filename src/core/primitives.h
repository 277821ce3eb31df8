// White, single-part models that fill a unit cube centred on the origin. Scale them to size.
#pragma once

#include "core/model.h"

namespace diorama {

const ModelPtr& unit_box();
/// A white box that takes no light, for the paper behind a plan or a diagram.
const ModelPtr& unlit_box();
const ModelPtr& unit_sphere();

}  // namespace diorama
