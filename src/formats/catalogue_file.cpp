#include "formats/catalogue_file.h"

#include <algorithm>

#include "formats/json_file.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

using CatalogueKeys = std::vector<std::string_view>;

/// In metres.
constexpr double largest_item = 100;

Pose read_item_pose(const JsonField& field) {
    const auto yaw = field.find("yaw");
    return {field["at"].vector(-largest_item, largest_item),
            yaw_pitch_roll(glm::radians(yaw ? yaw->number(-360, 360) : 0))};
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
    CatalogueKeys keys{"id", "label", "sides", "turn_step", "upright", "faces_outward", "members"};
    if (!is_group) keys.insert(keys.end(), {"model", "boxes", "mass"});
    field.allow_only(keys);

    CatalogueEntry entry{.id = field["id"].text(), .rules = read_placement_rules(field)};
    if (entry.id.empty()) field["id"].refuse("cannot be empty");
    entry.label = field.find("label").value_or(field["id"]).text();
    if (is_group) return entry;

    entry.model_file = folder / path_from_text(field["model"].text());
    if (const auto mass = field.find("mass")) entry.mass = mass->number(0);
    if (const auto boxes = field.find("boxes")) {
        for (const JsonField& box : boxes->elements()) {
            box.allow_only(CatalogueKeys{"at", "size", "yaw"});
            entry.boxes.push_back({read_item_pose(box), box["size"].vector(0, largest_item) * 0.5F});
        }
    }
    return entry;
}

std::size_t entry_index(const std::vector<CatalogueEntry>& entries, const std::string& id) {
    const auto found = std::find_if(entries.begin(), entries.end(),
                                    [&](const CatalogueEntry& entry) { return entry.id == id; });
    return static_cast<std::size_t>(found - entries.begin());
}

std::vector<CatalogueMember> read_group_members(const JsonField& list,
                                                const std::vector<CatalogueEntry>& entries) {
    std::vector<CatalogueMember> members;
    for (const JsonField& field : list.elements()) {
        field.allow_only(CatalogueKeys{"item", "at", "yaw"});
        const std::string id = field["item"].text();
        const std::size_t index = entry_index(entries, id);
        if (index == entries.size()) field["item"].refuse(fmt::format("there is no item '{}'", id));
        if (entries[index].model_file.empty())
            field["item"].refuse(fmt::format("'{}' is itself a group", id));
        members.push_back({index, read_item_pose(field)});
    }
    if (members.empty()) list.refuse("must hold at least one member");
    return members;
}

}  // namespace

Result<std::vector<CatalogueEntry>> read_catalogue_file(const std::filesystem::path& file) {
    std::vector<CatalogueEntry> entries;
    const Status status =
        read_json_file(file, "diorama-catalogue", catalogue_version, [&](const JsonField& root) {
            root.allow_only(CatalogueKeys{"format", "version", "items"});
            const std::vector<JsonField> fields = root["items"].elements();
            for (const JsonField& field : fields) {
                CatalogueEntry entry = read_catalogue_entry(field, file.parent_path());
                if (entry_index(entries, entry.id) < entries.size()) {
                    field["id"].refuse(fmt::format("'{}' is there twice", entry.id));
                }
                entries.push_back(std::move(entry));
            }
            for (std::size_t i = 0; i < fields.size(); ++i) {
                if (const auto list = fields[i].find("members"))
                    entries[i].members = read_group_members(*list, entries);
            }
        });
    if (!status) return status.error();
    return entries;
}

}  // namespace diorama
