// Undo support for the data that a mode keeps in a level. The data is JSON that only the mode understands. A
// list of objects that each have a "name", such as the zones, is treated as a set keyed by name.
#pragma once

#include "core/json.h"
#include "editor/level/level.h"

namespace diorama {

/// An empty object if the mode keeps nothing.
Json mode_data(const LevelSettings& settings, const std::string& mode);
/// A verb and its subject, such as "add" and "zone_1".
std::pair<std::string, std::string> describe_change(const Json& before, const Json& after);
/// Applies the difference between `before` and `after` to `now`, leaving the rest of `now` alone. A new entry
/// whose name is taken is renamed.
Json with_change(Json now, const Json& before, const Json& after);

}  // namespace diorama
