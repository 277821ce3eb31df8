// Turns scenes into what a recording keeps of them, and back. It keeps no room alive, so a long run in many
// rooms takes the memory of one.
#pragma once

#include <map>

#include "formats/recording/recording.h"
#include "sim/scene.h"

namespace diorama {

class SceneStore {
public:
    explicit SceneStore(std::filesystem::path asset_folder) : asset_folder_(std::move(asset_folder)) {}

    recorded::Scene keep(const Scene& scene);
    recorded::Room keep(const std::shared_ptr<const Room>& room);
    Result<Scene> restore(const recorded::Scene& kept);
    /// The last one that was kept or read, if it is still in use; else it is read again.
    Result<std::shared_ptr<const Room>> restore(const recorded::Room& kept);

private:
    Result<ModelPtr> built_in_model(const std::filesystem::path& file);

    std::filesystem::path asset_folder_;
    std::weak_ptr<const Room> room_;
    std::map<std::filesystem::path, ModelPtr> built_in_;
};

}  // namespace diorama
