// Writing a level to its file, loose or packed. What the file held before is kept beside it as a backup.
#pragma once

#include "sim/simulation.h"

namespace diorama {

Status save_scene(const Simulation& simulation, const std::filesystem::path& file, const SceneFile& scene);
/// With the user's catalogue entries and edits for the items that it uses.
Status pack_scene(const Simulation& simulation, const std::filesystem::path& file, SceneFile scene);

}  // namespace diorama
