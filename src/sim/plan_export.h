#pragma once

#include "sim/session.h"

namespace diorama {

/// Writes the floor plan of the shown storey as SVG. The answer gives the scale, the paper and the rooms.
Reply export_plan(Session& session, const std::filesystem::path& file);

}  // namespace diorama
