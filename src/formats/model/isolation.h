// Runs a reader in a child process. A damaged file can make assimp or Draco crash, loop for ever or exhaust
// the memory, and neither library can be cancelled. Windows cannot fork, so there the reader runs in-process.
#pragma once

#include <functional>

#include "formats/model/scene_draft.h"

namespace diorama {

/// A reader calls this with the size of each file that it reads, to raise its memory and time limits.
using Allowance = std::function<void(std::size_t bytes)>;
/// A reader must start no threads, and have no side effects.
using DraftReader = SceneDraft (*)(const std::filesystem::path& file, const Allowance& allow);

Result<SceneDraft> read_isolated(DraftReader reader, const std::filesystem::path& file, Progress& progress);

/// Reads a model's main file. Rejects an empty file, and one that is clearly not of this `kind`. `kind` is
/// worded as by `known_file_kind`.
std::string read_model_bytes(const std::filesystem::path& file, std::string_view kind,
                             const Allowance& allow);

}  // namespace diorama
