// The commands that bring the user's own models into the catalogue, and say where that is kept.
#pragma once

#include "core/command.h"
#include "modes/placement/catalogue.h"

namespace diorama {

/// `import`, `unimport` and `own_items`. The catalogue must outlive them.
std::vector<Command> import_commands(Catalogue& catalogue);

}  // namespace diorama
