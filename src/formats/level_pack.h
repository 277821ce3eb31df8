// A level with every file that it needs, as one zip: `level.json`, and the room and the models under
// `files/`.
#pragma once

#include "formats/scene_file.h"

namespace diorama {

/// The contents of the pack to write to `file`. Built-in models are left out. Fails if one of the level's
/// files cannot be read.
Result<std::string> pack_bytes(const std::filesystem::path& file, SceneFile scene,
                               const std::filesystem::path& asset_folder);

/// Checks the file's content, not its extension.
bool is_level_pack(const std::filesystem::path& file);

/// Unpacks into `user_folder`, and returns the scene file's path. The files are kept, because a scene saved
/// from this level refers to them.
Result<std::filesystem::path> unpack_level(const std::filesystem::path& file);

}  // namespace diorama
