#pragma once

#include "app/options.h"

namespace diorama {

/// `diorama inspect`: prints what an OBJ file holds, as it is read.
ExitStatus inspect(const InspectOptions& options);

}  // namespace diorama
