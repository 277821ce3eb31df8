// Reads and writes an object's paint in a scene file.
#pragma once

#include "core/finish.h"
#include "formats/json_file.h"
#include "formats/scene_paths.h"

namespace diorama {

inline constexpr std::size_t most_coats = 1000;
/// In metres.
inline constexpr double largest_tile = 1000;

/// Reads the key `coats`. The coats get their image paths, but the images are not loaded.
FinishPtr read_finish(const JsonField& object, const ScenePaths& paths);
Json finish_to_json(const Finish& finish, const ScenePaths& paths);

Result<TexturePtr> read_paint_image(const std::filesystem::path& file);

}  // namespace diorama
