// A scene as loaded: everything that a new world is built from.
#pragma once

#include "formats/json_file.h"
#include "formats/scene_file.h"
#include "world/world.h"

namespace diorama {

struct Scene {
    std::filesystem::path file;         ///< Empty for an empty scene.
    std::shared_ptr<const Room> room;   ///< May be null.
    SceneFile content;                  ///< Its objects' models are loaded.
    std::vector<std::string> warnings;  ///< From loading the room and the models.
    bool from_recording = false;        ///< If set, `content` differs from `file`, so errors cite no line.

    /// Whether the scene is empty or only a room. Opening such a scene keeps the current character.
    bool is_bare() const { return file.empty() || (room && room->file == file); }
};

/// Does all the slow work of opening a room. Safe to call from any thread.
Result<std::shared_ptr<const Room>> load_room(const std::filesystem::path& file, const RoomUnits& given,
                                              Progress* progress = nullptr);

struct LoadOptions {
    RoomUnits units;                      ///< These override the file's own units.
    std::filesystem::path room;           ///< If set, replaces the room that the level names.
    std::vector<CatalogueEntry> imports;  ///< Where to look for a model that has moved.
};

/// Reads a room, a saved scene or a pack. It touches no world, so it is safe on any thread.
Result<Scene> load_scene(const std::filesystem::path& file, const LoadOptions& options,
                         const std::filesystem::path& asset_folder, Progress* progress = nullptr);
/// The path of the room that a saved scene names, if that file is missing. Otherwise empty.
std::filesystem::path missing_room_of(const std::filesystem::path& file,
                                      const std::filesystem::path& asset_folder);

/// Turns a JSON fault into an error, with the line in the scene's file if there is one.
Error fault_in(const Scene& scene, const JsonField::Fault& fault);

/// Builds a world from the scene's room and objects. References to room parts that no longer exist are
/// skipped.
Result<World> build_world(const Scene& scene, const PhysicsSettings& settings);

/// The scene that opens when none is named.
std::filesystem::path apartment_file(const std::filesystem::path& asset_folder);

}  // namespace diorama
