#include "formats/catalogue_file.h"

#include "core/object_spec.h"
#include "formats/json_file.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

using CatalogueKeys = std::vector<std::string_view>;

constexpr std::string_view catalogue_format = "diorama-catalogue";

constexpr std::array<std::string_view, 4> mount_names{"floor", "wall", "ceiling", "any"};
constexpr std::array<std::string_view, 3> back_names{"none", "straight", "corner"};

Usage read_usage(const JsonField& field) {
    Usage usage;
    if (const auto mount = field.find("mount")) usage.mount = static_cast<Mount>(mount->choice(mount_names));
    if (const auto back = field.find("back")) usage.back = static_cast<Usage::Back>(back->choice(back_names));
    if (const auto height = field.find("height")) usage.height = height->number(0, largest_item);
    if (const auto other = field.find("on_wall")) usage.on_wall = other->text();
    return usage;
}

void write_usage(const Usage& usage, Json& field) {
    if (usage.mount) field["mount"] = mount_names.at(static_cast<std::size_t>(*usage.mount));
    if (usage.back) field["back"] = back_names.at(static_cast<std::size_t>(*usage.back));
    if (usage.height) field["height"] = json_of(*usage.height);
    if (!usage.on_wall.empty()) field["on_wall"] = usage.on_wall;
}

Pose read_item_pose(const JsonField& field) {
    const auto yaw = field.find("yaw");
    const auto rot = field.find("rot");
    if (yaw && rot) rot->refuse("cannot go together with yaw");
    return {field["at"].vector(-largest_item, largest_item),
            rot ? rot->rotation() : yaw_pitch_roll(glm::radians(yaw ? yaw->number(-360, 360) : 0))};
}

std::vector<Obb> read_item_boxes(const JsonField& field) {
    std::vector<Obb> boxes;
    for (const JsonField& box : field.list("boxes", most_item_boxes)) {
        box.allow_only(CatalogueKeys{"at", "size", "yaw", "rot"});
        boxes.push_back({read_item_pose(box), box["size"].vector(0, largest_item) * 0.5F});
    }
    return boxes;
}

PlacementRules read_placement_rules(const JsonField& field) {
    PlacementRules rules;
    if (const auto sides = field.find("sides")) {
        rules.sides.reset();
        for (const JsonField& side : sides->elements()) rules.sides.set(side.choice(side_names));
        if (rules.sides.none()) sides->refuse("must name at least one side");
    }
    if (const auto step = field.find("turn_step")) rules.turn_step_degrees = step->number(0, 180);
    if (const auto upright = field.find("upright")) rules.upright = upright->toggle();
    if (const auto outward = field.find("faces_outward")) rules.faces_outward = outward->toggle();
    return rules;
}

/// All but the members, which may name entries that come later.
CatalogueEntry read_catalogue_entry(const JsonField& field, const std::filesystem::path& folder) {
    const bool is_group = field.find("members").has_value();
    CatalogueKeys keys{"id",      "label", "category", "sides",  "turn_step", "upright", "faces_outward",
                       "members", "mount", "back",     "height", "on_wall"};
    if (!is_group) keys.insert(keys.end(), {"model", "unit", "boxes", "mass"});
    field.allow_only(keys);

    CatalogueEntry entry{
        .id = field["id"].text(), .rules = read_placement_rules(field), .usage = read_usage(field)};
    field["id"].require(check_name_text(entry.id));
    entry.label = field.find("label").value_or(field["id"]).text();
    if (const auto category = field.find("category")) entry.category = category->text();
    if (is_group) return entry;

    entry.model_file = (folder / field["model"].path()).lexically_normal();
    if (const auto mass = field.find("mass")) entry.mass = mass->number(0);
    if (const auto unit = field.find("unit"))
        entry.unit = unit->json() == "guess" ? std::nullopt : std::optional(unit->precise_number(1e-9));
    entry.boxes = read_item_boxes(field);
    return entry;
}

std::vector<CatalogueMember> read_group_members(const JsonField& list,
                                                const std::vector<CatalogueEntry>& entries,
                                                const std::map<std::string, std::size_t>& indices) {
    constexpr std::size_t most_members = 256;
    std::vector<CatalogueMember> members;
    for (const JsonField& field : list.elements(most_members)) {
        field.allow_only(CatalogueKeys{"item", "at", "yaw", "rot"});
        const std::string id = field["item"].text();
        if (!indices.contains(id)) field["item"].refuse(fmt::format("there is no item '{}'", id));
        const std::size_t index = indices.at(id);
        if (entries[index].model_file.empty())
            field["item"].refuse(fmt::format("'{}' is itself a group", id));
        members.push_back({index, read_item_pose(field)});
    }
    if (members.empty()) list.refuse("must hold at least one member");
    return members;
}

std::vector<CatalogueEntry> read_catalogue_items(const JsonField& list, const std::filesystem::path& folder) {
    std::vector<CatalogueEntry> entries;
    std::map<std::string, std::size_t> indices;
    const std::vector<JsonField> fields = list.elements();
    for (const JsonField& field : fields) {
        const std::string& id = entries.emplace_back(read_catalogue_entry(field, folder)).id;
        if (!indices.emplace(id, indices.size()).second)
            field["id"].refuse(fmt::format("'{}' is there twice", id));
    }
    for (std::size_t i = 0; i < fields.size(); ++i) {
        if (const auto members = fields[i].find("members"))
            entries[i].members = read_group_members(*members, entries, indices);
    }
    return entries;
}

std::map<std::string, ItemEdit> read_item_edits(const JsonField& list) {
    std::map<std::string, ItemEdit> edits;
    for (const JsonField& field : list.elements()) {
        field.allow_only(
            CatalogueKeys{"id", "sides", "turn_step", "upright", "faces_outward", "scale", "boxes"});
        const auto scale = field.find("scale");
        const ItemEdit edit{read_placement_rules(field),
                            scale ? scale->number(1 / largest_item_scale, largest_item_scale) : 1,
                            read_item_boxes(field)};
        if (!edits.emplace(field["id"].text(), edit).second)
            field["id"].refuse(fmt::format("'{}' is there twice", field["id"].text()));
    }
    return edits;
}

void write_item_pose(const Pose& pose, Json& field) {
    field["at"] = json_of(pose.position);
    if (pose.rotation != no_rotation) field["rot"] = json_of(pose.rotation);
}

/// Leaves out what has its default.
void write_rules_and_boxes(const PlacementRules& rules, std::span<const Obb> boxes, Json& field) {
    for (std::size_t side = 0; side < side_names.size() && !rules.sides.all(); ++side) {
        if (rules.sides[side]) field["sides"].push_back(side_names[side]);
    }
    if (rules.turn_step_degrees != PlacementRules{}.turn_step_degrees)
        field["turn_step"] = json_of(rules.turn_step_degrees);
    if (rules.upright) field["upright"] = true;
    if (rules.faces_outward) field["faces_outward"] = true;
    for (const Obb& box : boxes) {
        Json& written = field["boxes"].emplace_back();
        write_item_pose(box.pose, written);
        written["size"] = json_of(box.half_size * 2.0F);
    }
}

Json catalogue_item_field(const CatalogueEntry& entry, std::span<const CatalogueEntry> entries,
                          const std::filesystem::path& folder) {
    Json field{{"id", entry.id}, {"label", entry.label}};
    if (!entry.category.empty()) field["category"] = entry.category;
    for (const CatalogueMember& member : entry.members)
        write_item_pose(member.pose, field["members"].emplace_back(Json{{"item", entries[member.entry].id}}));
    if (entry.members.empty()) {
        // A model under the catalogue's folder moves with it. One elsewhere stays where it is.
        const std::filesystem::path inner = entry.model_file.lexically_relative(folder);
        field["model"] = path_text(inner.empty() || *inner.begin() == ".." ? entry.model_file : inner);
        if (entry.unit != 1.0) field["unit"] = entry.unit ? Json(*entry.unit) : Json("guess");
        if (entry.mass != 0) field["mass"] = json_of(entry.mass);
    }
    write_rules_and_boxes(entry.rules, entry.boxes, field);
    write_usage(entry.usage, field);
    return field;
}

}  // namespace

CatalogueFile catalogue_from_json(const JsonField& root, const std::filesystem::path& folder) {
    root.allow_only(CatalogueKeys{"format", "version", "items", "edits"});
    CatalogueFile catalogue{read_catalogue_items(root["items"], folder)};
    if (const auto edits = root.find("edits")) catalogue.edits = read_item_edits(*edits);
    return catalogue;
}

Result<CatalogueFile> read_own_catalogue(const std::filesystem::path& file) {
    CatalogueFile catalogue;
    const Status status = read_json_file(
        file, catalogue_format, catalogue_version,
        [&](const JsonField& root) { catalogue = catalogue_from_json(root, file.parent_path()); });
    if (!status) return status.error();
    return catalogue;
}

Result<std::vector<CatalogueEntry>> read_catalogue_file(const std::filesystem::path& file) {
    auto catalogue = read_own_catalogue(file);
    if (!catalogue) return catalogue.error();
    return std::move(catalogue->items);
}

Json catalogue_to_json(const CatalogueFile& catalogue, const std::filesystem::path& folder) {
    Json fields{{"items", Json::array()}, {"edits", Json::array()}};
    for (const CatalogueEntry& entry : catalogue.items)
        fields["items"].push_back(catalogue_item_field(entry, catalogue.items, folder));
    for (const auto& [id, edit] : catalogue.edits) {
        Json& field = fields["edits"].emplace_back(Json{{"id", id}});
        if (edit.scale != 1) field["scale"] = json_of(edit.scale);
        write_rules_and_boxes(edit.rules, edit.boxes, field);
    }
    return fields;
}

Status write_own_catalogue(const std::filesystem::path& file, const CatalogueFile& catalogue) {
    std::error_code ignored;
    std::filesystem::create_directories(file.parent_path(), ignored);
    return write_json_file(file, catalogue_format, catalogue_version,
                           catalogue_to_json(catalogue, file.parent_path()));
}

}  // namespace diorama
