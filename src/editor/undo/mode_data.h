// What a mode keeps in a level is JSON that only the mode understands. A list of objects that have a "name",
// such as the zones, is taken as a set of named things.
#pragma once

#include "core/json.h"
#include "editor/level/level.h"

namespace diorama {

/// An empty object if the mode keeps nothing.
Json mode_data(const LevelSettings& settings, const std::string& mode);
/// A verb and its subject, such as "add" and "zone_1".
std::pair<std::string, std::string> describe_change(const Json& before, const Json& after);
/// Makes the change from `before` to `after` in `now`, and leaves the rest of that alone. A new thing whose
/// name is taken gets another.
Json with_change(Json now, const Json& before, const Json& after);

}  // namespace diorama
