#include "sim/timeline/scene_store.h"

#include "core/hasher.h"
#include "formats/item_model.h"
#include "formats/scene_paths.h"
#include "sim/level/missing_files.h"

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
    drop_built_in_models(content);
    return {scene.file, std::make_shared<const SceneFile>(std::move(content)), room.stamp};
}

recorded::LaterEdits SceneStore::keep(const History::Steps& edits) const {
    std::vector<recorded::LaterEdits::Edit> kept;
    for (const auto& step : edits) drop_built_in_models(kept.emplace_back(recorded_form(*step)).after);
    return {std::make_shared<const decltype(kept)>(std::move(kept))};
}

Result<History::Steps> SceneStore::restore(const recorded::LaterEdits& kept) {
    History::Steps steps;
    for (recorded::LaterEdits::Edit edit : *kept.edits) {
        if (const Status restored = restore_built_in_models(edit.after); !restored) return restored.error();
        steps.push_back(std::make_shared<const Step>(step_from(edit)));
    }
    return steps;
}

void SceneStore::drop_built_in_models(SceneFile& content) const {
    std::map<std::filesystem::path, bool> built_in;
    for (SceneObject& object : content.objects) {
        ObjectSpec& spec = object.spec;
        if (spec.kind == Kind::model && !spec.carving) {
            const auto [known, is_new] = built_in.try_emplace(spec.model_file);
            std::error_code ignored;
            if (is_new)
                known->second =
                    is_built_in(spec.model_file, asset_folder_) && exists(spec.model_file, ignored);
            if (!known->second) continue;
        }
        spec.model = nullptr;
    }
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
    if (const Status restored = restore_built_in_models(scene.content); !restored) return restored.error();
    return scene;
}

Status SceneStore::restore_built_in_models(SceneFile& content) {
    load_paint_images(content);
    for (auto& [spec, parent] : content.objects) {
        if (spec.kind != Kind::model || spec.model || spec.carving) continue;
        ModelPtr& known = built_in_[spec.model_file];
        if (!known) {
            auto model = read_shared_item_model(spec.model_file);
            if (!model) return model.error();
            known = std::move(*model);
        }
        spec.model = known;
    }
    return {};
}

}  // namespace diorama
