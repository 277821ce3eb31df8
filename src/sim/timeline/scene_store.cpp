#include "sim/timeline/scene_store.h"

#include "core/hasher.h"
#include "formats/item_model.h"
#include "formats/scene_paths.h"

namespace diorama {

namespace {

/// 0 for a file that is not there.
recorded::FileStamp stamp_of(const std::filesystem::path& file) {
    std::error_code error;
    const std::uintmax_t size = file_size(file, error);
    if (error) return 0;
    Hasher hasher;
    hasher.add(size, last_write_time(file, error).time_since_epoch().count());
    return hasher.value();
}

bool is_same_room(const Room* room, const recorded::NewRoom& kept) {
    std::error_code ignored;
    return room && (room->file == kept.file || equivalent(room->file, kept.file, ignored)) &&
           room->guess.unit == kept.units.unit && room->guess.up == kept.units.up;
}

}  // namespace

std::optional<recorded::NewRoom> room_of(const recorded::Change& change) {
    if (const auto* room = std::get_if<recorded::NewRoom>(&change)) return *room;
    const auto* scene = std::get_if<recorded::NewScene>(&change);
    if (!scene || scene->content->room_file.empty()) return std::nullopt;
    return recorded::NewRoom{scene->content->room_file, scene->content->room_units, scene->room_stamp};
}

recorded::NewRoom SceneStore::keep(const std::shared_ptr<const Room>& room) {
    if (room_.lock() != room) stamp_ = stamp_of(room->file);
    room_ = room;
    return {room->file, {room->guess.unit, room->guess.up}, stamp_};
}

bool SceneStore::holds(const recorded::NewRoom& kept) const {
    return kept.stamp != 0 && kept.stamp == stamp_ && is_same_room(room_.lock().get(), kept);
}

RoomState state_on_disk(const recorded::NewRoom& kept) {
    const recorded::FileStamp stamp = stamp_of(kept.file);
    if (stamp == 0) return RoomState::missing;
    return kept.stamp == 0 || kept.stamp == stamp ? RoomState::unchanged : RoomState::changed;
}

recorded::NewScene SceneStore::keep(const Scene& scene) {
    SceneFile content = scene.content;
    const recorded::NewRoom room = scene.room ? keep(scene.room) : recorded::NewRoom();
    content.room_file = room.file;
    content.room_units = room.units;
    std::map<std::filesystem::path, bool> built_in;
    for (SceneObject& object : content.objects) {
        ObjectSpec& spec = object.spec;
        if (spec.kind == Kind::model) {
            const auto [known, is_new] = built_in.try_emplace(spec.model_file);
            std::error_code ignored;
            if (is_new)
                known->second =
                    is_built_in(spec.model_file, asset_folder_) && exists(spec.model_file, ignored);
            if (!known->second) continue;
        }
        spec.model = nullptr;
    }
    return {scene.file, std::make_shared<const SceneFile>(std::move(content)), room.stamp};
}

Result<std::shared_ptr<const Room>> SceneStore::restore(const recorded::NewRoom& kept) {
    std::shared_ptr<const Room> last = room_.lock();
    const bool is_last = is_same_room(last.get(), kept);
    if (!is_last || (stamp_ != kept.stamp && stamp_ != stamp_of(kept.file) && kept.stamp != 0)) {
        auto room = load_room(kept.file, kept.units);
        if (!room) return room;
        keep(last = *room);
    }
    if (kept.stamp != 0 && kept.stamp != stamp_) changed_room_ = kept.file;
    return last;
}

Result<Scene> SceneStore::restore(const recorded::NewScene& kept) {
    Scene scene{.file = kept.file, .content = *kept.content};
    if (!scene.content.room_file.empty()) {
        auto room =
            restore(recorded::NewRoom{scene.content.room_file, scene.content.room_units, kept.room_stamp});
        if (!room) return room.error();
        scene.room = std::move(*room);
        scene.warnings = scene.room->warnings;
    }
    for (SceneObject& object : scene.content.objects) {
        if (object.spec.kind != Kind::model || object.spec.model) continue;
        auto model = built_in_model(object.spec.model_file);
        if (!model) return model.error();
        object.spec.model = std::move(*model);
    }
    return scene;
}

Result<ModelPtr> SceneStore::built_in_model(const std::filesystem::path& file) {
    if (const auto known = built_in_.find(file); known != built_in_.end()) return known->second;
    auto model = read_shared_item_model(file);
    if (model) built_in_[file] = *model;
    return model;
}

}  // namespace diorama
