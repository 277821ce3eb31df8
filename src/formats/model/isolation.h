// Runs a reader in a process of its own. A damaged file can crash assimp or Draco, make them loop for ever or
// fill the memory, and neither can be cancelled. Windows cannot fork, so there the reader runs in place.
#pragma once

#include <functional>

#include "formats/model/scene_draft.h"

namespace diorama {

/// A reader calls it with the size of each file that it reads, which earns it more memory and time.
using Allowance = std::function<void(std::size_t bytes)>;
/// It may start no thread, and it changes nothing but what it returns.
using DraftReader = SceneDraft (*)(const std::filesystem::path& file, const Allowance& allow);

Result<SceneDraft> read_isolated(DraftReader reader, const std::filesystem::path& file, Progress& progress);

/// The bytes of a model's own file. Refuses an empty one, and one that is plainly not of this `kind`, which
/// is as `known_file_kind` words it.
std::string read_model_bytes(const std::filesystem::path& file, std::string_view kind,
                             const Allowance& allow);

}  // namespace diorama
