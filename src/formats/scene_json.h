// A scene as JSON, for the files that hold one: saved scenes and recordings.
#pragma once

#include "formats/json_file.h"
#include "formats/scene_file.h"
#include "formats/scene_paths.h"

namespace diorama {

SceneFile scene_from_json(const JsonField& root, const ScenePaths& paths);
/// Like `scene_from_json`, for a subset of a scene's objects, whose parents may be absent.
SceneFile scene_part_from_json(const JsonField& root, const ScenePaths& paths);
Json scene_to_json(const SceneFile& scene, const ScenePaths& paths);

}  // namespace diorama
