#pragma once

#include "sim/session.h"

namespace diorama {

/// Writes the plan of the storey that is shown, as SVG. Answers with its scale, its paper and its rooms.
Reply export_plan(Session& session, const std::filesystem::path& file);

}  // namespace diorama
