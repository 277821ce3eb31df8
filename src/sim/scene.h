// A scene as loaded: everything that a new world is built from.
#pragma once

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
};

/// All the slow work of opening a room. Safe to call from any thread.
Result<std::shared_ptr<const Room>> load_room(const std::filesystem::path& file, const RoomUnits& given,
                                              Progress* progress = nullptr);

/// Reads an OBJ room or a saved scene. It touches no world, so it is safe on any thread.
Result<Scene> load_scene(const std::filesystem::path& file, const RoomUnits& given,
                         const std::filesystem::path& asset_folder, Progress* progress = nullptr);

/// A new world with the scene's room and objects. What it names of a room that has since changed is passed
/// over.
Result<World> build_world(const Scene& scene, const PhysicsSettings& settings);
/// The room, the spawn point and the objects of a world, from which `build_world` makes it again.
SceneFile capture_world(const World& world, const PhysicsSettings& settings);

/// The scene that opens when none is named.
std::filesystem::path apartment_file(const std::filesystem::path& asset_folder);

}  // namespace diorama
