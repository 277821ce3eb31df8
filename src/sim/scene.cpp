#include "sim/scene.h"

#include <map>

#include "editor/carving/carved_room.h"
#include "editor/items/placeholder.h"
#include "formats/item_model.h"
#include "formats/level_pack.h"
#include "formats/recording/recording_file.h"
#include "formats/scene_paths.h"
#include "formats/text_file.h"
#include "sim/level/missing_files.h"

namespace diorama {
namespace {

void load_models(Scene& scene) {
    std::map<std::filesystem::path, ModelPtr> models;
    for (SceneObject& object : scene.content.objects) {
        ObjectSpec& spec = object.spec;
        if (spec.kind != Kind::model || spec.carving) continue;
        const auto [entry, is_new] = models.try_emplace(spec.model_file);
        if (is_new) {
            if (auto obj = read_item_model(spec.model_file)) {
                entry->second = std::make_shared<const Model>(std::move(obj->model));
                scene.warnings.insert(scene.warnings.end(), obj->warnings.begin(), obj->warnings.end());
            } else {
                scene.warnings.push_back(obj.error().message + "; a box stands in for it");
            }
        }
        spec.model = entry->second ? entry->second : placeholder_for(spec);
    }
}

void warn_of_lost_parts(Scene& scene) {
    const PhysicsSettings settings;
    const World bare(settings, scene.room);
    for (const SceneObject& object : scene.content.objects) {
        if (object.spec.kind != Kind::part || bare.find(object.spec.name)) continue;
        scene.warnings.push_back(
            fmt::format("{}: the room has no part '{}'", path_text(scene.file), object.spec.name));
    }
}

/// Takes one object out of the tree, and leaves its children.
void remove_alone(World& world, const Object& object) {
    for (const ObjectId child : std::vector(object.children)) (void)world.set_parent(child, {});
    world.remove(object.id);
}

/// Parents have to come before their children, since a move or a flag reaches all that is under an object.
void restore_part(World& world, const Object& part, const ObjectSpec& saved) {
    if (saved.finish || saved.carving || saved.scale != 1) {
        ObjectSpec changed = static_cast<const ObjectSpec&>(part);
        changed.finish = saved.finish;
        changed.carving = saved.carving;
        scale_by(changed, saved.scale);
        world.remake(part.id, std::move(changed));
    }
    if (part.pose != saved.pose) world.place(part.id, saved.pose);
    for (const FlagName& flag : flag_names) {
        if (part.flags.*flag.member != saved.flags.*flag.member)
            world.set_flag(part.id, flag.member, saved.flags.*flag.member);
    }
    if (saved.path) world.set_path(part.id, saved.path, saved.path_seconds);
    if (saved.velocity != vec3(0) || saved.spin != vec3(0))
        world.set_velocity(part.id, saved.velocity, saved.spin);
}

Error fault_of_object(const Scene& scene, const SceneObject& object, const Error& cause) {
    return fault_in(scene,
                    {fmt::format("objects[{}]", &object - scene.content.objects.data()), cause.message});
}

Result<SceneFile> read_level(const std::filesystem::path& file, const std::filesystem::path& asset_folder) {
    if (!is_level_pack(file)) return read_scene_file(file, asset_folder);
    const auto unpacked = unpack_level(file);
    if (!unpacked) return unpacked.error();
    auto read = read_scene_file(*unpacked, asset_folder);
    if (!read) return fail("{}: {}", path_text(file), read.error().message);
    return read;
}

/// For a name that begins with `builtin:`.
std::optional<std::filesystem::path> built_in_file(std::string_view name,
                                                   const std::filesystem::path& asset_folder) {
    constexpr std::string_view prefix = "builtin:";
    if (!name.starts_with(prefix)) return std::nullopt;
    return asset_folder / path_from_text(name.substr(prefix.size()));
}

}  // namespace

Result<std::shared_ptr<const Room>> load_room(const std::filesystem::path& file, const RoomUnits& given,
                                              Progress* progress) {
    auto loaded = load_model(file, given, progress);
    if (!loaded) return loaded.error();
    auto room = make_room(std::make_shared<const Model>(std::move(loaded->model)), loaded->guess, progress);
    if (!room) return fail("{}: {}", path_text(file), room.error().message);
    std::error_code ignored;
    room->file = std::filesystem::absolute(file, ignored).lexically_normal();
    room->warnings = std::move(loaded->warnings);
    room->sources = std::move(loaded->sources);
    room->is_character = loaded->is_character;
    if (room->is_character)
        room->warnings.push_back(
            path_text(file) +
            ": it is rigged all over; to play as it, drop it on the window or use `character`");
    return std::make_shared<const Room>(std::move(*room));
}

Result<Scene> load_scene(const std::filesystem::path& file, const LoadOptions& options,
                         const std::filesystem::path& asset_folder, Progress* progress) {
    std::error_code ignored;
    if (const auto built_in = built_in_file(path_text(file), asset_folder);
        built_in && !exists(file, ignored))
        return load_scene(*built_in, options, asset_folder, progress);
    if (is_recording_file(file))
        return fail("{}: this is a recording; play it with --replay", path_text(file));
    Scene scene{std::filesystem::absolute(file, ignored).lexically_normal()};
    SceneFile& content = scene.content;
    const bool saved = is_level_pack(file) || is_scene_file(file);
    if (saved) {
        auto read = read_level(file, asset_folder);
        if (!read) return read.error();
        content = std::move(*read);
        if (!options.room.empty()) content.room_file = options.room;
        find_among_imports(content, options.imports);
    } else {
        content.room_file = file;
    }
    if (options.units.unit) content.room_units.unit = options.units.unit;
    if (options.units.up) content.room_units.up = options.units.up;

    if (!saved || !content.room_file.empty()) {
        auto room = load_room(content.room_file, content.room_units, progress);
        if (!room && saved)
            return fail("{}: its room does not open: {}", path_text(file), room.error().message);
        if (!room) return room.error();
        scene.room = std::move(*room);
        scene.warnings = scene.room->warnings;
    }
    load_models(scene);
    for (std::string& warning : load_paint_images(content)) scene.warnings.push_back(std::move(warning));
    if (saved) warn_of_lost_parts(scene);
    return scene;
}

Result<World> build_world(const Scene& scene, const PhysicsSettings& settings) {
    const SceneFile& content = scene.content;
    World world(settings, scene.room);
    if (content.spawn) world.set_spawn(*content.spawn);
    for (const std::string& name : content.removed) {
        if (const Object* object = world.find(name)) remove_alone(world, *object);
    }

    std::map<std::string_view, const ObjectSpec*> parts;
    for (const SceneObject& object : content.objects) {
        if (object.spec.kind == Kind::part) parts[object.spec.name] = &object.spec;
    }
    for (const Object* object : world.objects()) {
        if (const auto saved = parts.find(object->name); saved != parts.end())
            restore_part(world, *object, *saved->second);
    }
    recut_room(world);
    for (const SceneObject& object : content.objects) {
        if (object.spec.kind == Kind::part) continue;
        ObjectSpec spec = object.spec;
        find_carved_model(world, spec);
        const auto added = world.add(std::move(spec));
        if (!added) return fault_of_object(scene, object, added.error());
    }
    for (const SceneObject& saved : content.objects) {
        const Object* object = world.find(saved.spec.name);
        const Object* found = world.find(saved.parent);
        const ObjectId parent = found ? found->id : ObjectId{};
        if (!object || object->parent == parent) continue;
        const Status nested = world.set_parent(object->id, parent);
        if (!nested) return fault_of_object(scene, saved, nested.error());
    }
    return world;
}

std::filesystem::path missing_room_of(const std::filesystem::path& file,
                                      const std::filesystem::path& asset_folder) {
    const auto read = read_scene_file(file, asset_folder);
    return read && !is_on_disk(read->room_file) ? read->room_file : std::filesystem::path();
}

Error fault_in(const Scene& scene, const JsonField::Fault& fault) {
    if (scene.from_recording || scene.file.empty()) return fail("{}: {}", fault.place, fault.cause);
    if (is_level_pack(scene.file) || !is_scene_file(scene.file))
        return fail("{}: {}: {}", path_text(scene.file), fault.place, fault.cause);
    return fault_in_json_file(scene.file, fault);
}

std::filesystem::path apartment_file(const std::filesystem::path& asset_folder) {
    return asset_folder / "apartment" / "apartment.json";
}

}  // namespace diorama
