// The commands that make, link and change fixed portals by name.
#pragma once

#include "core/command.h"
#include "modes/stage.h"

namespace diorama {

/// `selected` returns the portal to use when a command names none, or null.
void add_fixed_portal_commands(Stage& stage, const std::function<const Object*()>& selected,
                               std::vector<Command>& commands);

}  // namespace diorama
