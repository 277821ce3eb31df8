// Saves a level as a plain scene file or as a pack. The file's previous contents are kept beside it as a
// backup.
#pragma once

#include "sim/simulation.h"

namespace diorama {

Status save_scene(const Simulation& simulation, const std::filesystem::path& file, const SceneFile& scene);
/// Saves a pack, including the user's catalogue entries and edits for the items that the level uses.
Status pack_scene(const Simulation& simulation, const std::filesystem::path& file, SceneFile scene);

}  // namespace diorama
