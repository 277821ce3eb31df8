#include "editor/level/level.h"

#include <algorithm>

#include "core/carving.h"
#include "core/finish.h"
#include "core/hinge.h"
#include "core/json.h"
#include "core/platform_path.h"
#include "core/structure.h"

namespace diorama {
namespace {

std::uint64_t hash_of(const SceneObject& object) {
    const ObjectSpec& spec = object.spec;
    Hasher hasher;
    hasher.add(std::string_view(spec.name), std::string_view(object.parent), static_cast<int>(spec.kind),
               spec.pose, spec.size, spec.velocity, spec.spin, spec.mass, spec.bounce, spec.friction,
               spec.color.value_or(vec3(-1)), hash_value(spec.model_file), std::string_view(spec.item));
    for (const FlagName& flag : flag_names) hasher.add(spec.flags.*flag.member);
    if (spec.structure) add_to_hash(hasher, *spec.structure);
    for (const Obb& box : spec.boxes) hasher.add(box.pose, box.half_size);
    hasher.add(std::string_view(spec.linked), spec.scale, spec.path_seconds);
    if (spec.path) {
        hasher.add(spec.path->speed, spec.path->turn_degrees_per_second, spec.path->loops);
        for (const PlatformPath::Stop& stop : spec.path->stops) hasher.add(stop.pose, stop.wait);
    }
    if (spec.carving) hasher.add(spec.carving->digest());
    if (spec.hinge) hasher.add(spec.hinge->at, spec.hinge->angle(), spec.hinge->open);
    for (const Coat& coat : coats_of(spec.finish)) {
        const Face face = coat.face.value_or(Face());
        hasher.add(std::string_view(coat.material), face.point, coat.color, hash_value(coat.image_file),
                   coat.tile);
    }
    return hasher.value();
}

template <typename Entries>
std::vector<const Level::Entry*> in_order(const Entries& entries) {
    std::vector<const Level::Entry*> sorted;
    sorted.reserve(entries.size());
    for (const auto& [name, entry] : entries) sorted.push_back(&entry);
    std::ranges::sort(sorted, {}, &Level::Entry::order);
    return sorted;
}

}  // namespace

bool is_of_room(const World& world, const Object& object) {
    if (object.kind == Kind::group) return world.room() && object.name == room_name;
    return object.kind == Kind::part || (object.generated && object.kind == Kind::box);
}

bool can_be_in_level(const World& world, const Object& object) {
    return !object.generated || is_of_room(world, object);
}

SceneObject record_of(const World& world, const Object& object) {
    SceneObject record{object, object.parent ? world[object.parent].name : ""};
    if (!is_of_room(world, object)) return record;
    record.spec = {.name = object.name,
                   .kind = Kind::part,
                   .pose = object.pose,
                   .size = vec3(object.scale),
                   .velocity = object.velocity,
                   .spin = object.spin,
                   .flags = object.flags,
                   .finish = object.finish,
                   .carving = object.carving,
                   .path = object.path,
                   .path_seconds = object.path_seconds,
                   .scale = object.scale};
    return record;
}

bool same_substance(const ObjectSpec& a, const ObjectSpec& b) {
    if (!same_value(a.structure, b.structure) || !same_value(a.path, b.path)) return false;
    const auto fields = [](const ObjectSpec& spec) {
        return std::tie(spec.kind, spec.size, spec.mass, spec.bounce, spec.friction, spec.color,
                        spec.model_file, spec.item, spec.linked, spec.scale);
    };
    if (!same_value(a.hinge, b.hinge) || !same_value(a.carving, b.carving)) return false;
    return fields(a) == fields(b) && same_value(a.finish, b.finish);
}

bool same_record(const SceneObject& a, const SceneObject& b) {
    const auto fields = [](const SceneObject& object) {
        const ObjectSpec& spec = object.spec;
        return std::tie(spec.name, object.parent, spec.pose, spec.velocity, spec.spin, spec.flags, spec.boxes,
                        spec.path_seconds);
    };
    return fields(a) == fields(b) && same_substance(a.spec, b.spec);
}

Level::Level(const World& world, const SceneFile& rest)
    : settings{.spawn = chosen_spawn(world),
               .camera = rest.camera,
               .modes = split_modes(rest.modes),
               .character = rest.character},
      catalogue(std::make_shared<const CatalogueFile>(rest.catalogue)) {
    take_room_of(world);
    for (const Object* object : world.objects()) {
        if (can_be_in_level(world, *object)) put({record_of(world, *object), next_order()});
    }
}

void Level::take_room_of(const World& world) {
    const Room* room = world.room();
    if (!room) return;
    room_file_ = room->file;
    settings.room_units = {room->guess.unit, room->guess.up};
    const PhysicsSettings physics;
    const World bare(physics, world.shared_room());
    Parts parts;
    for (const Object* part : bare.objects())
        parts.emplace(part->name, Entry{record_of(bare, *part), parts.size()});
    const auto old = std::exchange(bare_room_, std::make_shared<const Parts>(std::move(parts)));
    // What was as the old room has it is as the new one does, such as the ground.
    for (const auto& [name, part] : *old) {
        const Entry* now = find(name);
        if (now && same_record(now->object, part.object)) erase(name);
        if (now && !find(name) && bare_room_->contains(name)) put(bare_room_->find(name)->second);
    }
    for (const auto& [name, part] : *bare_room_) {
        if (!old->empty() && !old->contains(name)) put(part);
    }
}

const Level::Entry* Level::find(std::string_view name) const {
    return objects_.find(name);
}

void Level::put(Entry entry) {
    std::string name = entry.object.spec.name;
    if (entry.object.spec.kind == Kind::part && !bare_room_->contains(name)) return;
    erase(name);
    sum_of_hashes_ += hash_of(entry.object);
    orders_ = std::max(orders_, entry.order + 1);
    if (has_form(entry.object.spec, Structure::Form::wall)) walls_.insert(name);
    objects_.put(std::move(name), std::move(entry));
}

void Level::erase(const std::string& name) {
    walls_.erase(name);
    if (const Entry* gone = find(name)) sum_of_hashes_ -= hash_of(gone->object);
    objects_.erase(name);
}

SceneFile Level::scene() const {
    SceneFile scene{room_file_, settings.room_units, settings.spawn};
    scene.camera = settings.camera;
    scene.character = settings.character;
    scene.modes = join_modes(settings.modes);
    scene.catalogue = *catalogue;
    for (const Entry* part : in_order(*bare_room_)) {
        const Entry* now = find(part->object.spec.name);
        if (!now || now->object.spec.kind != Kind::part) scene.removed.push_back(part->object.spec.name);
    }
    // An unchanged child of a changed part is saved too, or it would inherit the change. An undo may have put
    // that part after its children.
    const auto is_as_in_room = [&](const Entry* entry) {
        for (const Entry* above = entry; above != nullptr; above = find(above->object.parent)) {
            const auto bare = bare_room_->find(above->object.spec.name);
            SceneObject record = above->object;
            if (above != entry) record.spec.carving = nullptr;  // That is not inherited.
            if (bare == bare_room_->end() || !same_record(record, bare->second.object)) return false;
        }
        return true;
    };
    for (const Entry* entry : in_order(objects_)) {
        SceneObject object = entry->object;
        // The parent may be a part that has gone from the room's file.
        if (!find(object.parent)) object.parent.clear();
        if (object.parent == entry->object.parent && is_as_in_room(entry)) continue;
        scene.objects.push_back(std::move(object));
    }
    return scene;
}

std::uint64_t Level::fingerprint() const {
    Hasher hasher;
    const auto& [units, spawn, camera, modes, character] = settings;
    hasher.add(sum_of_hashes_, static_cast<float>(units.unit.value_or(0)),
               static_cast<int>(units.up.value_or(UpAxis::y)));
    if (spawn) hasher.add(spawn->feet, spawn->yaw);
    if (camera) hasher.add(camera->pose);
    hasher.add(hash_value(character.file), character.turn_degrees);
    for (const auto& clip : character.clips) hasher.add(std::hash<std::optional<std::string>>()(clip));
    for (const auto& [name, saved] : modes) hasher.add(std::hash<std::string>()(saved));
    return hasher.value();
}

std::optional<Spawn> chosen_spawn(const World& world) {
    const Spawn own = world.room() ? world.room()->survey.spawn : Spawn();
    return world.spawn() == own ? std::nullopt : std::optional(world.spawn());
}

std::map<std::string, std::string> split_modes(const std::string& modes) {
    std::map<std::string, std::string> each;
    const Json all = Json::parse(modes);
    for (const auto& mode : all.items()) {
        if (!mode.value().empty()) each[mode.key()] = to_line(mode.value());
    }
    return each;
}

std::string join_modes(const std::map<std::string, std::string>& modes) {
    Json all = Json::object();
    for (const auto& [name, saved] : modes) all[name] = Json::parse(saved);
    return to_line(all);
}

bool is_changed_by_play(const Level& level, const Object& object) {
    // Less is a prop that settles.
    constexpr float least_move = 0.005F;
    constexpr float cosine_of_half_the_least_turn = 0.99996F;  // one degree
    if (object.generated) return false;
    const Level::Entry* start = level.find(object.name);
    if (!start) return true;
    const Pose& pose = start->object.spec.pose;
    return glm::distance(pose.position, object.pose.position) > least_move ||
           std::abs(glm::dot(pose.rotation, object.pose.rotation)) < cosine_of_half_the_least_turn;
}

std::vector<ObjectId> changed_by_play(const Level& level, const World& world) {
    std::vector<ObjectId> changed;
    for (const Object* object : world.objects()) {
        if ((!object->body || object->body == object->id) && is_changed_by_play(level, *object))
            changed.push_back(object->id);
    }
    return changed;
}

}  // namespace diorama
