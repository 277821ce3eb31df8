// Converts scenes to and from the form that a recording stores. It keeps no room alive, so a long run through
// many rooms needs the memory of only one.
#pragma once

#include <map>

#include "editor/undo/history.h"
#include "formats/recording/recording.h"
#include "sim/scene.h"

namespace diorama {

class SceneStore {
public:
    explicit SceneStore(std::filesystem::path asset_folder) : asset_folder_(std::move(asset_folder)) {}

    recorded::NewScene keep(const Scene& scene);
    recorded::NewRoom keep(const std::shared_ptr<const Room>& room);
    recorded::LaterEdits keep(const History::Steps& edits) const;
    Result<History::Steps> restore(const recorded::LaterEdits& kept);
    Result<Scene> restore(const recorded::NewScene& kept);
    /// Returns the most recent room if it matches and is still in memory. Otherwise reloads the room.
    Result<std::shared_ptr<const Room>> restore(const recorded::NewRoom& kept);

    bool holds(const recorded::NewRoom& kept) const;
    /// The path of a room whose file `restore` found changed since it was recorded. Empty if there is none.
    const std::filesystem::path& changed_room() const { return changed_room_; }
    void forget_changed_room() { changed_room_.clear(); }

private:
    void drop_built_in_models(SceneFile& content) const;
    Status restore_built_in_models(SceneFile& content);

    std::filesystem::path asset_folder_;
    std::weak_ptr<const Room> room_;
    recorded::FileStamp stamp_ = 0;
    std::filesystem::path changed_room_;
    std::map<std::filesystem::path, ModelPtr> built_in_;
};

enum class RoomState { unchanged, changed, missing };

RoomState state_on_disk(const recorded::NewRoom& kept);
/// The room that a change needs, if it needs one.
std::optional<recorded::NewRoom> room_of(const recorded::Change& change);

}  // namespace diorama
