// Saved scenes: versioned JSON, described in docs/scene-files.md.
#pragma once

#include "core/object_spec.h"
#include "core/result.h"
#include "techniques/geometry/camera.h"

namespace diorama {

inline constexpr std::string_view scene_format = "diorama-scene";
inline constexpr int scene_version = 1;

struct SceneObject {
    /// With no `model`: `model_file` says where it is. A `Kind::part` stands for an object of the room
    /// that has been changed, and only its pose, motion and flags count.
    ObjectSpec spec;
    std::string parent;  ///< By name; empty for none.
};

struct SceneFile {
    std::filesystem::path room_file;  ///< Empty for no room.
    RoomUnits room_units;
    std::optional<Spawn> spawn;  ///< Unset: the one that the survey finds.
    std::vector<SceneObject> objects;
    std::vector<std::string> removed;  ///< Objects of the room that are gone.
    std::optional<Camera> camera;
    std::string modes = "{}";  ///< What the modes keep, as the text of a JSON object.
};

/// Paths in the file are relative to it, or to `asset_folder` after `builtin:`. In a `SceneFile` they are
/// whole.
Result<SceneFile> read_scene_file(const std::filesystem::path& file,
                                  const std::filesystem::path& asset_folder);
/// Refuses a scene that would not open again.
Status write_scene_file(const std::filesystem::path& file, const SceneFile& scene,
                        const std::filesystem::path& asset_folder);

/// By its content, whatever its name ends in.
bool is_scene_file(const std::filesystem::path& file);

}  // namespace diorama
