// A scene as loaded: everything that a new world is built from.
#pragma once

#include "formats/scene_file.h"
#include "world/room.h"

namespace diorama {

struct Scene {
    std::filesystem::path file;         ///< Empty for an empty scene.
    std::shared_ptr<const Room> room;   ///< May be null.
    SceneFile content;                  ///< Its objects have their models.
    std::vector<std::string> warnings;  ///< The room's and the models'.
};

/// Reads an OBJ room or a saved scene. It touches no world, so it is safe on any thread.
Result<Scene> load_scene(const std::filesystem::path& file, const RoomUnits& given,
                         const std::filesystem::path& asset_folder, Progress* progress = nullptr);

/// The scene that opens when none is named.
std::filesystem::path apartment_file(const std::filesystem::path& asset_folder);

}  // namespace diorama
