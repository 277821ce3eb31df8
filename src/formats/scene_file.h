// Saved scenes: versioned JSON, described in docs/levels.md.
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
    /// With no `model`: `model_file` says where it is. A `Kind::part` stands for an object of the room
    /// that has been changed, and only its pose, motion and flags count.
    ObjectSpec spec;
    std::string parent;  ///< By name; empty for none.
};

/// By key, as `set` takes them. Only those that differ from their defaults.
using ParameterValues = std::map<std::string, std::string>;

/// How a level is played.
struct SceneSetup {
    std::vector<std::string> modes;  ///< Those that are on.
    ParameterValues parameters;      ///< Of the simulation.

    bool operator==(const SceneSetup&) const = default;
};

/// How the objects lay in the room when they were saved, so that they can follow if it changes.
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
    std::string checksum;                                  ///< Of the room's vertices.
    std::map<std::string, std::vector<Contact>> contacts;  ///< By the object's name; the start's is empty.
};

struct SceneFile {
    std::filesystem::path room_file;  ///< Empty for no room.
    RoomUnits room_units;
    std::optional<Spawn> spawn;  ///< Unset: the one that the survey finds.
    std::vector<SceneObject> objects;
    std::vector<std::string> removed;  ///< Objects of the room that are gone.
    std::optional<Camera> camera;
    std::string modes = "{}";         ///< What the modes keep, as the text of a JSON object.
    std::optional<SceneSetup> setup;  ///< Unset, as in version 1: modes and parameters stay as they are.
    CatalogueFile catalogue;          ///< The imported and edited items of whoever packed it.
    std::optional<RoomFit> fit;
    CharacterChoice character;
};

/// Paths in the file are relative to it or to where it was saved, or to `asset_folder` after `builtin:`. In a
/// `SceneFile` they are whole.
Result<SceneFile> read_scene_file(const std::filesystem::path& file,
                                  const std::filesystem::path& asset_folder);
/// What to write to `file`. Refuses a scene that would not open again. One that is `packed` moves with all
/// its files, so it does not say where it was saved.
Result<std::string> scene_file_text(const std::filesystem::path& file, const SceneFile& scene,
                                    const std::filesystem::path& asset_folder, bool packed = false);

/// By its content, whatever its name ends in.
bool is_scene_file(const std::filesystem::path& file);

}  // namespace diorama
