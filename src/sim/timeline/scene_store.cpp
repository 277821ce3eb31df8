#include "sim/timeline/scene_store.h"

#include "formats/item_model.h"
#include "formats/scene_paths.h"

namespace diorama {

recorded::Room SceneStore::keep(const std::shared_ptr<const Room>& room) {
    room_ = room;
    return {room->file, {room->guess.unit, room->guess.up}};
}

recorded::Scene SceneStore::keep(const Scene& scene) {
    SceneFile content = scene.content;
    const recorded::Room room = scene.room ? keep(scene.room) : recorded::Room();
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
    return {scene.file, std::make_shared<const SceneFile>(std::move(content))};
}

Result<std::shared_ptr<const Room>> SceneStore::restore(const recorded::Room& kept) {
    std::shared_ptr<const Room> last = room_.lock();
    std::error_code ignored;
    if (last && (last->file == kept.file || equivalent(last->file, kept.file, ignored)) &&
        last->guess.unit == kept.units.unit && last->guess.up == kept.units.up)
        return last;
    auto room = load_room(kept.file, kept.units);
    if (room) room_ = *room;
    return room;
}

Result<Scene> SceneStore::restore(const recorded::Scene& kept) {
    Scene scene{.file = kept.file, .content = *kept.content};
    if (!scene.content.room_file.empty()) {
        auto room = restore(recorded::Room{scene.content.room_file, scene.content.room_units});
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
