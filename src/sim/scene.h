// A scene as loaded: everything that a new world is built from.
#pragma once

#include "formats/json_file.h"
#include "formats/scene_file.h"
#include "world/world.h"

namespace diorama {

struct Scene {
    std::filesystem::path file;         ///< Empty for an empty scene.
    std::shared_ptr<const Room> room;   ///< May be null.
    SceneFile content;                  ///< Its objects have their models.
    std::vector<std::string> warnings;  ///< The room's and the models'.
    bool from_recording =
        false;  ///< Then `content` is not what `file` holds, and an error cites no line of it.

    /// It is empty, or a room alone. So it says nothing of the character, which stays as it is.
    bool is_bare() const { return file.empty() || (room && room->file == file); }
};

/// All the slow work of opening a room. Safe to call from any thread.
Result<std::shared_ptr<const Room>> load_room(const std::filesystem::path& file, const RoomUnits& given,
                                              Progress* progress = nullptr);

struct LoadOptions {
    RoomUnits units;                      ///< Win over the file's own.
    std::filesystem::path room;           ///< If set, it stands in for the room that a level names.
    std::vector<CatalogueEntry> imports;  ///< Where to look for a model that has moved.
};

/// Reads a room, a saved scene or a pack. It touches no world, so it is safe on any thread.
Result<Scene> load_scene(const std::filesystem::path& file, const LoadOptions& options,
                         const std::filesystem::path& asset_folder, Progress* progress = nullptr);
/// The room that a saved scene names, if it is not there; else empty.
std::filesystem::path missing_room_of(const std::filesystem::path& file,
                                      const std::filesystem::path& asset_folder);

/// With the line of the scene's file, where that holds the fault.
Error fault_in(const Scene& scene, const JsonField::Fault& fault);

/// A new world with the scene's room and objects. What it names of a room that has since changed is passed
/// over.
Result<World> build_world(const Scene& scene, const PhysicsSettings& settings);

/// The scene that opens when none is named.
std::filesystem::path apartment_file(const std::filesystem::path& asset_folder);

}  // namespace diorama
