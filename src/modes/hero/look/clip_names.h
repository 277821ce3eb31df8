// Assigns a file's animation clips to roles (idle, walk and so on) by their names.
#pragma once

#include <span>
#include <vector>

#include "core/character_choice.h"

namespace diorama {

/// A clip index for each role. Unset if no name matches the role.
using ClipPlaces = ByRole<std::optional<std::size_t>>;

ClipPlaces match_clip_names(std::span<const std::string> names);

/// `Armature|WalkCycle_01` gives armature, walk, cycle and 01.
std::vector<std::string> words_of_name(std::string_view name);

}  // namespace diorama
