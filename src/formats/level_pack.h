// A level with every file that it needs, as one zip: `level.json`, and the room and the models under
// `files/`.
#pragma once

#include "formats/scene_file.h"

namespace diorama {

/// What to write to `file`. Built-in models are left out. Fails if a file of the level cannot be read.
Result<std::string> pack_bytes(const std::filesystem::path& file, SceneFile scene,
                               const std::filesystem::path& asset_folder);

/// By its content, whatever its name ends in.
bool is_level_pack(const std::filesystem::path& file);

/// Unpacks it under `user_folder`, and gives the scene file there. The files stay, since a scene that is
/// saved from this one names them.
Result<std::filesystem::path> unpack_level(const std::filesystem::path& file);

}  // namespace diorama
