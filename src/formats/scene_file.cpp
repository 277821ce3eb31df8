#include "formats/scene_file.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/json.h"
#include "formats/carving_json.h"
#include "formats/catalogue_file.h"
#include "formats/encoding.h"
#include "formats/finish_json.h"
#include "formats/hinge_json.h"
#include "formats/path_json.h"
#include "formats/scene_json.h"
#include "formats/structure_json.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 7> kind_names{"group", "box",   "sphere", "model",
                                                     "part",  "built", "portal"};

/// What the fields that are left out stand for.
SceneObject usual_object(std::string name, Kind kind, float mass) {
    SceneObject object{{.name = std::move(name), .kind = kind, .mass = mass}};
    object.spec.flags.loose = mass > 0;
    if (kind == Kind::sphere) object.spec.bounce = sphere_bounce;
    if (kind == Kind::part && object.spec.name.starts_with("room/")) object.parent = "room";
    return object;
}

Pose read_pose(const JsonField& entry) {
    Pose pose;
    if (const auto at = entry.find("at")) pose.position = at->vector(-farthest_saved, farthest_saved);
    if (const auto rot = entry.find("rot")) pose.rotation = rot->rotation();
    return pose;
}

void write_pose(const Pose& pose, Json& entry) {
    entry["at"] = json_of(pose.position);
    if (pose.rotation != no_rotation) entry["rot"] = json_of(pose.rotation);
}

vec3 read_spin(const JsonField& field) {
    field.vector();  // Checks its shape.
    const Json& degrees = field.json();
    return {to_radians(degrees[0].get<double>()), to_radians(degrees[1].get<double>()),
            to_radians(degrees[2].get<double>())};
}

void read_model(const JsonField& entry, const ScenePaths& paths, ObjectSpec& spec) {
    if (!spec.carving) spec.model_file = paths.read(entry["model"]);
    if (const auto scale = entry.find("size")) spec.size = scale->vector(1e-9);
    for (const JsonField& box : entry.list("boxes", most_item_boxes)) {
        box.allow_only(std::array<std::string_view, 3>{"at", "rot", "size"});
        spec.boxes.push_back({read_pose(box), box["size"].vector(0) * 0.5F});
    }
}

void read_portal(const JsonField& entry, ObjectSpec& spec) {
    spec.size = entry["size"].vector(0, greatest_portal_side);
    if (std::min(spec.size.x, spec.size.y) < least_portal_side || spec.size.z > 1)
        entry["size"].refuse(
            fmt::format("a portal is at least {} m wide and high, and at most 1 m proud", least_portal_side));
    if (const auto field = entry.find("linked")) spec.linked = field->text();
}

void check_shape_fields(const JsonField& entry, Kind kind) {
    const bool is_model = kind == Kind::model;
    for (const auto& [key, belongs] :
         {std::pair{"size", is_model || kind == Kind::box || kind == Kind::portal},
          {"linked", kind == Kind::portal},
          {"radius", kind == Kind::sphere},
          {"model", is_model},
          {"boxes", is_model}}) {
        if (const auto field = entry.find(key); field && !belongs)
            field->refuse(fmt::format("a {} has no such field", entry["kind"].text()));
    }
}

SceneObject read_object(const JsonField& entry, const ScenePaths& paths) {
    std::vector<std::string_view> keys{"name",  "kind",  "parent", "at",     "rot",     "vel",
                                       "spin",  "size",  "mass",   "color",  "bounce",  "friction",
                                       "model", "boxes", "item",   "radius", "touches", "coats"};
    for (const FlagName& flag : flag_names) keys.push_back(flag.name);
    keys.emplace_back("structure");
    keys.insert(keys.end(), {"hinge", "carved", "path", "linked", "scale"});
    entry.allow_only(keys);

    const auto mass = entry.find("mass");
    SceneObject object =
        usual_object(entry["name"].text(), static_cast<Kind>(entry["kind"].choice(kind_names)),
                     mass ? mass->number(0) : 0);
    ObjectSpec& spec = object.spec;
    entry["name"].require(check_object_name(spec.name));
    check_shape_fields(entry, spec.kind);
    spec.pose = read_pose(entry);
    spec.structure = structure_from_json(entry, spec.kind);
    spec.carving = read_carving(entry, spec);
    if (spec.kind == Kind::box)
        entry["size"].require(check_box_size(spec.size = entry["size"].vector(0), spec.mass));
    if (spec.kind == Kind::sphere) spec.size = vec3(2 * entry["radius"].number(1e-9));
    if (spec.kind == Kind::model) read_model(entry, paths, spec);
    if (spec.kind == Kind::portal) read_portal(entry, spec);
    if (const auto field = entry.find("scale")) spec.scale = field->number(1e-3, 1e3);
    if (is_architecture(spec)) spec.size = vec3(spec.scale);
    if (const auto field = entry.find("path")) read_path(*field, spec);
    if (const auto field = entry.find("parent")) object.parent = field->text();
    if (const auto field = entry.find("vel")) spec.velocity = field->vector();
    if (const auto field = entry.find("spin")) spec.spin = read_spin(*field);
    if (const auto field = entry.find("bounce")) spec.bounce = field->number(0, 1);
    if (const auto field = entry.find("friction")) spec.friction = field->number(0, 10);
    if (const auto field = entry.find("color")) spec.color = field->vector(0, 1);
    spec.finish = read_finish(entry, paths);
    if (const auto field = entry.find("item")) spec.item = field->text();
    if (const auto field = entry.find("hinge")) spec.hinge = std::make_shared<Hinge>(hinge_from_json(*field));
    for (const FlagName& flag : flag_names) {
        if (const auto field = entry.find(flag.name)) spec.flags.*flag.member = field->toggle();
    }
    return object;
}

Json object_entry(const SceneObject& object, const ScenePaths& paths) {
    const ObjectSpec& spec = object.spec;
    const SceneObject usual = usual_object(spec.name, spec.kind, spec.mass);
    Json entry{{"name", spec.name}, {"kind", kind_names.at(static_cast<std::size_t>(spec.kind))}};
    if (object.parent != usual.parent) entry["parent"] = object.parent;
    write_pose(spec.pose, entry);
    if (spec.velocity != vec3(0)) entry["vel"] = json_of(spec.velocity);
    if (spec.spin != vec3(0)) entry["spin"] = json_degrees(spec.spin);
    if (spec.kind == Kind::sphere) entry["radius"] = json_of(spec.size.x / 2);
    if (spec.kind == Kind::box || spec.kind == Kind::portal ||
        (spec.kind == Kind::model && spec.size != vec3(1)))
        entry["size"] = json_of(spec.size);
    if (spec.mass != 0) entry["mass"] = json_of(spec.mass);
    if (spec.bounce != usual.spec.bounce) entry["bounce"] = json_of(spec.bounce);
    if (spec.friction != usual.spec.friction) entry["friction"] = json_of(spec.friction);
    if (spec.color) entry["color"] = json_of(*spec.color);
    if (spec.finish) entry["coats"] = finish_to_json(*spec.finish, paths);
    for (const FlagName& flag : flag_names) {
        const bool on = spec.flags.*flag.member;
        if (on != usual.spec.flags.*flag.member) entry[std::string(flag.name)] = on;
    }
    if (spec.scale != 1) entry["scale"] = json_of(spec.scale);
    if (!spec.linked.empty()) entry["linked"] = spec.linked;
    if (spec.path) entry["path"] = path_to_json(spec);
    if (!spec.item.empty()) entry["item"] = spec.item;
    if (spec.carving) entry["carved"] = carving_to_json(*spec.carving);
    if (spec.hinge) entry["hinge"] = hinge_to_json(*spec.hinge);
    if (spec.structure) entry["structure"] = structure_to_json(*spec.structure);
    if (spec.kind != Kind::model) return entry;

    if (!spec.carving) entry["model"] = paths.text_of(spec.model_file);
    for (const Obb& box : spec.boxes) {
        Json& written = entry["boxes"].emplace_back();
        write_pose(box.pose, written);
        written["size"] = json_of(box.half_size * 2.0F);
    }
    return entry;
}

/// The faults that no single entry shows: a name used twice, a parent that is not there, a loop of parents.
void check_family_tree(const std::vector<JsonField>& entries, const SceneFile& scene) {
    std::map<std::string_view, std::string_view> parents;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const SceneObject& object = scene.objects[i];
        if (!parents.emplace(object.spec.name, object.parent).second)
            entries[i]["name"].refuse(fmt::format("there is already an object named '{}'", object.spec.name));
    }
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const std::string& parent = scene.objects[i].parent;
        const bool in_room = !scene.room_file.empty() &&
                             (parent == "room" || parent == "room.ground" || parent.starts_with("room/"));
        if (!parent.empty() && !in_room && !parents.contains(parent))
            entries[i].refuse(fmt::format("its parent '{}' is not in the scene", parent));
        int depth = 0;
        for (auto above = parents.find(parent); above != parents.end(); above = parents.find(above->second)) {
            if (++depth == deepest_nesting)
                entries[i].refuse(
                    fmt::format("its parents loop, or nest more than {} deep", deepest_nesting));
        }
    }
}

void read_room(const JsonField& room, const ScenePaths& paths, SceneFile& scene) {
    room.allow_only(std::array<std::string_view, 5>{"file", "unit", "up", "spawn", "was"});
    if (const auto file = room.find("file")) scene.room_file = paths.read(*file);
    if (const auto unit = room.find("unit")) {
        scene.room_units.unit = unit->precise_number(0);
        if (scene.room_units.unit == 0.0) unit->refuse("must be above 0");
    }
    if (const auto up = room.find("up")) scene.room_units.up = static_cast<UpAxis>(up->choice(up_axis_names));
    if (const auto spawn = room.find("spawn")) {
        spawn->allow_only(std::array<std::string_view, 3>{"at", "yaw", "touches"});
        const auto yaw = spawn->find("yaw");
        scene.spawn = {(*spawn)["at"].vector(), yaw ? to_radians(yaw->precise_number()) : 0};
    }
}

Json room_entry(const SceneFile& scene, const ScenePaths& paths) {
    Json room = Json::object();
    if (!scene.room_file.empty()) room["file"] = paths.text_of(scene.room_file);
    if (const auto unit = scene.room_units.unit) room["unit"] = *unit;
    if (const auto up = scene.room_units.up) room["up"] = name_of(*up);
    if (const auto spawn = scene.spawn)
        room["spawn"] = {{"at", json_of(spawn->feet)}, {"yaw", json_degrees(spawn->yaw)}};
    return room;
}

Camera read_camera(const JsonField& entry) {
    entry.allow_only(std::array<std::string_view, 6>{"at", "rot", "fov", "ortho", "near", "far"});
    Camera camera{read_pose(entry)};
    Lens& lens = camera.lens;
    if (const auto field = entry.find("fov")) lens.fov_degrees = field->number(0.01, 179);
    if (const auto field = entry.find("ortho")) lens.ortho_half_height = field->number(0);
    if (const auto field = entry.find("near")) lens.near_distance = field->number(0);
    if (const auto field = entry.find("far")) lens.far_distance = field->number(0);
    if (const std::string_view fault = fault_of(lens); !fault.empty()) entry.refuse(std::string(fault));
    return camera;
}

Json camera_entry(const Camera& camera) {
    Json entry;
    write_pose(camera.pose, entry);
    entry["fov"] = json_of(camera.lens.fov_degrees);
    if (camera.lens.orthographic()) entry["ortho"] = json_of(camera.lens.ortho_half_height);
    entry["near"] = json_of(camera.lens.near_distance);
    entry["far"] = json_of(camera.lens.far_distance);
    return entry;
}

RoomFit read_fit(const JsonField& root) {
    const JsonField was = root["room"]["was"];
    was.allow_only(std::array<std::string_view, 6>{"unit", "up", "min", "max", "yaw", "checksum"});
    RoomFit fit{was["unit"].precise_number(1e-12),
                static_cast<UpAxis>(was["up"].choice(up_axis_names)),
                {was["min"].vector(), was["max"].vector()},
                to_radians(was["yaw"].precise_number()),
                was["checksum"].text()};
    const auto read_contacts = [&](const JsonField& entry, const std::string& name) {
        for (const JsonField& contact : entry.list("touches", 3)) {
            contact.allow_only(std::array<std::string_view, 2>{"at", "part"});
            fit.contacts[name].push_back(
                {contact["at"].vector(-farthest_saved, farthest_saved), contact["part"].text()});
        }
    };
    if (const auto spawn = root["room"].find("spawn")) read_contacts(*spawn, "");
    for (const JsonField& entry : root.list("objects")) read_contacts(entry, entry["name"].text());
    return fit;
}

void add_fit(const RoomFit& fit, Json& fields) {
    fields["room"]["was"] = {{"unit", fit.unit},
                             {"up", name_of(fit.up)},
                             {"min", json_of(fit.bounds.min)},
                             {"max", json_of(fit.bounds.max)},
                             {"yaw", json_degrees(fit.wall_yaw)},
                             {"checksum", fit.checksum}};
    const auto add_contacts = [&](Json& entry, const std::string& name) {
        const auto found = fit.contacts.find(name);
        if (found == fit.contacts.end()) return;
        for (const RoomFit::Contact& contact : found->second)
            entry["touches"].push_back({{"at", json_of(contact.at)}, {"part", contact.part}});
    };
    if (fields["room"].contains("spawn")) add_contacts(fields["room"]["spawn"], "");
    for (Json& entry : fields["objects"]) add_contacts(entry, entry["name"]);
}

CharacterChoice read_character(const JsonField& entry, const ScenePaths& paths) {
    entry.allow_only(std::array<std::string_view, 3>{"file", "clips", "turn"});
    CharacterChoice choice{paths.read(entry["file"])};
    if (const auto turn = entry.find("turn")) choice.turn_degrees = turn->number(-360, 360);
    const auto clips = entry.find("clips");
    if (!clips) return choice;
    clips->allow_only(clip_role_names);
    for (std::size_t role = 0; role < clip_role_names.size(); ++role) {
        if (const auto name = clips->find(clip_role_names[role])) choice.clips[role] = name->text();
    }
    return choice;
}

Json character_entry(const CharacterChoice& choice, const ScenePaths& paths) {
    Json entry{{"file", paths.text_of(choice.file)}};
    if (choice.turn_degrees != 0) entry["turn"] = json_of(choice.turn_degrees);
    for (std::size_t role = 0; role < clip_role_names.size(); ++role) {
        if (const auto& name = choice.clips[role]) entry["clips"][std::string(clip_role_names[role])] = *name;
    }
    return entry;
}

SceneSetup read_setup(const JsonField& root) {
    SceneSetup setup;
    for (const JsonField& name : root.list("on")) setup.modes.push_back(name.text());
    for (const auto& [key, value] : root.members("parameters")) {
        std::string text = value.json().is_string() ? value.text() : to_line(value.json());
        if (value.json().is_array()) text = text.substr(1, text.size() - 2);  // A colour.
        setup.parameters[key] = std::move(text);
    }
    return setup;
}

/// The files that it names, each once.
std::set<fs::path> files_of(const SceneFile& scene) {
    std::set<fs::path> named{scene.room_file, scene.character.file};
    for (const SceneObject& object : scene.objects) {
        named.insert(object.spec.model_file);
        for (const Coat& coat : coats_of(object.spec.finish)) named.insert(coat.image_file);
    }
    named.erase(fs::path());
    return named;
}

/// JSON holds only UTF-8, and a backslash is read as a slash.
Status check_spelling(const fs::path& named, const ScenePaths& paths) {
    std::error_code ignored;
    if (!exists(named, ignored) || exists(paths.read(JsonField(paths.text_of(named), "")), ignored))
        return {};
    return fail("the path of {} has a backslash, or is not UTF-8; rename it", path_text(named));
}

Status check_opens_again(const SceneFile& scene, const Json& fields, const ScenePaths& paths) {
    try {
        scene_from_json(JsonField(fields, ""), paths);
    } catch (const JsonField::Fault& fault) {
        return fail("{}: {}", fault.place, fault.cause);
    }
    for (const fs::path& file : files_of(scene)) {
        if (Status spelt = check_spelling(file, paths); !spelt) return spelt;
    }
    return {};
}

}  // namespace

SceneFile scene_part_from_json(const JsonField& root, const ScenePaths& paths) {
    SceneFile scene;
    root.allow_only(std::array<std::string_view, 12>{"character", "format", "version", "saved_in", "room",
                                                     "objects", "removed", "camera", "modes", "on",
                                                     "parameters", "catalogue"});
    if (const auto room = root.find("room")) read_room(*room, paths, scene);
    for (const JsonField& entry : root.list("objects")) scene.objects.push_back(read_object(entry, paths));
    for (const JsonField& name : root.list("removed")) scene.removed.push_back(name.text());
    if (const auto camera = root.find("camera")) scene.camera = read_camera(*camera);
    if (const auto character = root.find("character")) scene.character = read_character(*character, paths);
    if (const auto modes = root.find("modes")) {
        if (!modes->json().is_object()) modes->refuse("must be an object");
        scene.modes = to_line(modes->json());
    }
    if (const auto room = root.find("room"); room && room->find("was")) scene.fit = read_fit(root);
    if (root.find("on") || root.find("parameters")) scene.setup = read_setup(root);
    if (const auto items = root.find("catalogue"))
        scene.catalogue = catalogue_from_json(*items, paths.folder());
    return scene;
}

SceneFile scene_from_json(const JsonField& root, const ScenePaths& paths) {
    SceneFile scene = scene_part_from_json(root, paths);
    check_family_tree(root.list("objects"), scene);
    return scene;
}

Json scene_to_json(const SceneFile& scene, const ScenePaths& paths) {
    Json fields = Json::object();
    if (Json room = room_entry(scene, paths); !room.empty()) fields["room"] = std::move(room);
    if (scene.setup) {
        fields["on"] = scene.setup->modes;
        fields["parameters"] = scene.setup->parameters;
    }
    if (scene.camera) fields["camera"] = camera_entry(*scene.camera);
    if (!scene.character.file.empty()) fields["character"] = character_entry(scene.character, paths);
    fields["objects"] = Json::array();
    for (const SceneObject& object : scene.objects) fields["objects"].push_back(object_entry(object, paths));
    if (scene.fit) add_fit(*scene.fit, fields);
    if (!scene.removed.empty()) fields["removed"] = scene.removed;
    if (Json modes = Json::parse(scene.modes); !modes.empty()) fields["modes"] = std::move(modes);
    if (!scene.catalogue.items.empty() || !scene.catalogue.edits.empty())
        fields["catalogue"] = catalogue_to_json(scene.catalogue, paths.folder());
    return fields;
}

Result<SceneFile> read_scene_file(const fs::path& file, const fs::path& asset_folder) {
    SceneFile scene;
    const Status status = read_json_file(file, scene_format, scene_version, [&](const JsonField& root) {
        const auto saved_in = root.find("saved_in");
        scene = scene_from_json(root, {file, asset_folder, saved_in ? saved_in->path() : fs::path()});
    });
    if (!status) return status.error();
    return scene;
}

Result<std::string> scene_file_text(const fs::path& file, const SceneFile& scene,
                                    const fs::path& asset_folder, bool packed) {
    const ScenePaths paths(file, asset_folder);
    Json fields = scene_to_json(scene, paths);
    if (const Status opens = check_opens_again(scene, fields, paths); !opens)
        return fail("{}: it could not be opened again: {}", path_text(file), opens.error().message);
    const auto is_own = [&](const fs::path& named) { return !is_built_in(named, asset_folder); };
    if (!packed && std::ranges::any_of(files_of(scene), is_own))
        fields["saved_in"] = path_text(paths.folder());
    return json_file_text(file, scene_format, scene_version, fields);
}

bool is_scene_file(const fs::path& file) {
    const auto head = read_start_of_text_file(file, 4096);
    if (!head) return false;
    const bool named_so = loose_key(path_text(file.extension())) == ".json";
    if (const std::size_t first = head->find_first_not_of(" \t\n");
        first != std::string::npos && (*head)[first] == '{')
        return named_so || head->find(scene_format) != std::string::npos;
    return named_so && head->find("\nv ") == std::string::npos;
}

}  // namespace diorama
