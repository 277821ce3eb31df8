#pragma once

#include "sim/audit/audit.h"

namespace diorama {

/// A floor plan of each storey that a finished audit reached: the walkable floor, the walk, and the trouble
/// spots with their ranks.
Image draw_audit_map(const Audit& audit, const World& world);

}  // namespace diorama
