// Saved scenes: versioned JSON, described in docs/level-file.md.
#pragma once

#include <map>

#include "core/character_choice.h"
#include "core/object_spec.h"
#include "core/result.h"
#include "formats/catalogue_file.h"
#include "techniques/geometry/camera.h"

namespace diorama {

inline constexpr std::string_view scene_format = "diorama-scene";
inline constexpr int scene_version = 2;

struct SceneObject {
    /// `model` is not loaded: `model_file` says where it is. A `Kind::part` is a modified object of the room.
    /// Only its pose, motion, path, flags, scale, paint and cuts are used.
    ObjectSpec spec;
    std::string parent;  ///< By name; empty for none.
};

/// Parameter values by key, as the `set` command takes them. Only values that differ from the default.
using ParameterValues = std::map<std::string, std::string>;

/// The modes and parameters with which a level is played.
struct SceneSetup {
    std::vector<std::string> modes;  ///< The modes that are on.
    ParameterValues parameters;      ///< Only those of `Scope::simulation`.

    bool operator==(const SceneSetup&) const = default;
};

/// How the objects fitted the room when they were saved, so that they can follow if the room changes.
struct RoomFit {
    /// A point of a floor, a wall or a ceiling that an object lies against.
    struct Contact {
        vec3 at{0};
        std::string part;
    };

    double unit = 1;
    UpAxis up = UpAxis::y;
    Aabb bounds;
    float wall_yaw = 0;
    std::string checksum;  ///< A checksum of the room's vertices.
    /// By object name. The empty name is the spawn point.
    std::map<std::string, std::vector<Contact>> contacts;
};

struct SceneFile {
    std::filesystem::path room_file;  ///< Empty for no room.
    RoomUnits room_units;
    std::optional<Spawn> spawn;  ///< If unset, the room survey's spawn point is used.
    std::vector<SceneObject> objects;
    std::vector<std::string> removed;  ///< Room objects that have been removed.
    std::optional<Camera> camera;
    std::string modes = "{}";         ///< The modes' saved data, as the text of a JSON object.
    std::optional<SceneSetup> setup;  ///< If unset, as in version 1, modes and parameters stay as they are.
    CatalogueFile catalogue;          ///< For a pack: its author's imported and edited items.
    std::optional<RoomFit> fit;
    CharacterChoice character;
};

/// Paths in the file are relative to the file, or to the folder where it was saved. After `builtin:` they are
/// relative to `asset_folder`. In the result, all paths are absolute.
Result<SceneFile> read_scene_file(const std::filesystem::path& file,
                                  const std::filesystem::path& asset_folder);
/// The text to write to `file`. Fails for a scene that could not be opened again. A `packed` scene moves
/// together with its files, so it does not record where it was saved.
Result<std::string> scene_file_text(const std::filesystem::path& file, const SceneFile& scene,
                                    const std::filesystem::path& asset_folder, bool packed = false);

/// Checks the file's content, not its extension.
bool is_scene_file(const std::filesystem::path& file);

}  // namespace diorama
