#include "formats/structure_json.h"

namespace diorama {
namespace {

constexpr std::size_t most_outline_corners = 8192;
constexpr std::size_t most_structure_cuts = 2048;

std::vector<vec2> read_outline(const JsonField& field, std::size_t most) {
    constexpr double farthest = 2 * largest_number;
    std::vector<vec2> outline;
    for (const JsonField& corner : field.elements(most)) {
        const std::vector<JsonField> pair = corner.elements(2);
        if (pair.size() != 2) corner.refuse("must be [x, z]");
        outline.emplace_back(pair[0].number(-farthest, farthest), pair[1].number(-farthest, farthest));
    }
    if (outline.size() < 3) field.refuse("must have at least three corners");
    return outline;
}

Json outline_entry(const std::vector<vec2>& outline) {
    Json corners = Json::array();
    for (const vec2 corner : outline) corners.push_back({json_of(corner.x), json_of(corner.y)});
    return corners;
}

}  // namespace

std::shared_ptr<const Structure> structure_from_json(const JsonField& object, Kind kind) {
    using Form = Structure::Form;
    if (kind != Kind::built && !object.find("structure")) return nullptr;
    const JsonField entry = object["structure"];
    entry.allow_only(std::array<std::string_view, 5>{"form", "size", "outlines", "cuts", "walls"});
    Structure structure{static_cast<Form>(entry["form"].choice(form_names))};
    if (kind_of(structure.form) != kind)
        entry["form"].refuse(fmt::format("does not go with the kind '{}'", object["kind"].text()));
    const bool is_slab = structure.form == Form::floor || structure.form == Form::ceiling;
    if (kind == Kind::built || kind == Kind::group)
        structure.size =
            entry["size"].vector(is_slab || kind == Kind::group ? 0 : least_built / 2, 4 * largest_built);
    std::size_t corners_left = most_outline_corners;
    for (const JsonField& outline : entry.list("outlines")) {
        structure.outlines.push_back(read_outline(outline, corners_left));
        corners_left -= structure.outlines.back().size();
    }
    if (is_slab && structure.outlines.empty()) entry.refuse("a floor or a ceiling needs its outlines");
    for (const JsonField& cut : entry.list("cuts", most_structure_cuts)) {
        constexpr std::size_t most_cut_corners = 16;
        cut.allow_only(std::array<std::string_view, 3>{"outline", "bottom", "top"});
        structure.cuts.push_back(
            {read_outline(cut["outline"], most_cut_corners), cut["bottom"].number(), cut["top"].number()});
    }
    for (const JsonField& wall : entry.list("walls")) structure.walls.push_back(wall.text());
    return std::make_shared<const Structure>(std::move(structure));
}

Json structure_to_json(const Structure& structure) {
    Json entry{{"form", form_names.at(static_cast<std::size_t>(structure.form))}};
    if (structure.size != vec3(0)) entry["size"] = json_of(structure.size);
    for (const std::vector<vec2>& outline : structure.outlines)
        entry["outlines"].push_back(outline_entry(outline));
    for (const Prism& cut : structure.cuts) {
        entry["cuts"].push_back({{"outline", outline_entry(cut.outline)},
                                 {"bottom", json_of(cut.bottom)},
                                 {"top", json_of(cut.top)}});
    }
    if (!structure.walls.empty()) entry["walls"] = structure.walls;
    return entry;
}

}  // namespace diorama
