// Which of a file's clips is meant for which role, by the names that animators give them.
#pragma once

#include <span>
#include <vector>

#include "core/character_choice.h"

namespace diorama {

/// Places in a list of clips. A role that no name suggests is unset.
using ClipPlaces = ByRole<std::optional<std::size_t>>;

ClipPlaces match_clip_names(std::span<const std::string> names);

/// `Armature|WalkCycle_01` gives armature, walk, cycle and 01.
std::vector<std::string> words_of_name(std::string_view name);

}  // namespace diorama
