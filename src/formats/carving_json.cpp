#include "formats/carving_json.h"

#include <cmath>

namespace diorama {
namespace {

constexpr std::array<std::string_view, 3> mounting_names{"standing", "wall", "ceiling"};

Aabb read_extent(const JsonField& field) {
    const std::vector<JsonField> corners = field.elements(2);
    if (corners.size() != 2) field.refuse("must be a least and a greatest corner");
    const Aabb box{corners[0].vector(), corners[1].vector()};
    if (glm::any(glm::greaterThan(box.min, box.max))) field.refuse("its least corner must come first");
    return box;
}

Json extent_to_json(const Aabb& box) {
    return Json::array({json_of(box.min), json_of(box.max)});
}

std::uint32_t read_triangle_number(const JsonField& field, double least) {
    const double number = field.precise_number(least, 1e9);
    if (number != std::floor(number)) field.refuse("must be a whole number");
    return static_cast<std::uint32_t>(number);
}

CutPtr read_cut(const JsonField& entry) {
    entry.allow_only(std::array<std::string_view, 10>{"triangles", "at", "rot", "ajar", "shells", "area",
                                                      "twin", "unit", "up", "room"});
    Cut cut{.origin = {entry["at"].vector(), entry["rot"].rotation()},
            .area = entry["area"].number(0, 1e12),
            .room_reading = {entry["unit"].precise_number(1e-12),
                             static_cast<UpAxis>(entry["up"].choice(up_axis_names))},
            .room_bounds = read_extent(entry["room"])};
    for (const JsonField& run : entry["triangles"].elements()) {
        const std::vector<JsonField> fields = run.elements(3);
        if (fields.size() != 3) run.refuse("must be a part, a first triangle and a count");
        cut.runs.push_back(
            {fields[0].text(), read_triangle_number(fields[1], 0), read_triangle_number(fields[2], 1)});
    }
    for (const JsonField& shell : entry["shells"].elements()) cut.shells.push_back(read_extent(shell));
    if (cut.runs.empty() || cut.shells.empty()) entry.refuse("a cut needs triangles and shells");
    if (const auto ajar = entry.find("ajar")) cut.ajar = to_radians(ajar->precise_number(-180, 180));
    if (const auto twin = entry.find("twin")) cut.has_twin = twin->toggle();
    return std::make_shared<const Cut>(std::move(cut));
}

Json cut_to_json(const Cut& cut) {
    Json entry{{"at", json_of(cut.origin.position)}, {"rot", json_of(cut.origin.rotation)},
               {"area", json_of(cut.area)},          {"unit", cut.room_reading.unit},
               {"up", name_of(cut.room_reading.up)}, {"room", extent_to_json(cut.room_bounds)}};
    if (cut.ajar != 0) entry["ajar"] = json_degrees(cut.ajar);
    if (cut.has_twin) entry["twin"] = true;
    for (const Cut::Run& run : cut.runs)
        entry["triangles"].push_back(Json::array({run.part, run.first, run.count}));
    for (const Aabb& shell : cut.shells) entry["shells"].push_back(extent_to_json(shell));
    return entry;
}

}  // namespace

std::shared_ptr<const Carving> read_carving(const JsonField& entry, const ObjectSpec& spec) {
    const auto field = entry.find("carved");
    if (!field) return nullptr;
    field->allow_only(std::array<std::string_view, 3>{"cuts", "mounting", "came_along"});
    Carving carving;
    for (const JsonField& cut : (*field)["cuts"].elements()) carving.cuts.push_back(read_cut(cut));
    if (spec.kind == Kind::model ? carving.cuts.size() != 1 : spec.kind != Kind::part || spec.name != "room")
        field->refuse("a model has one cut, the room has any number, and nothing else has any");
    if (const auto mounting = field->find("mounting"))
        carving.mounting = static_cast<Mounting>(mounting->choice(mounting_names));
    if (const auto came_along = field->find("came_along")) carving.came_along = came_along->toggle();
    return std::make_shared<const Carving>(std::move(carving));
}

Json carving_to_json(const Carving& carving) {
    Json entry = Json::object();
    if (carving.mounting != Mounting::standing)
        entry["mounting"] = mounting_names.at(static_cast<std::size_t>(carving.mounting));
    if (carving.came_along) entry["came_along"] = true;
    entry["cuts"] = Json::array();
    for (const CutPtr& cut : carving.cuts) entry["cuts"].push_back(cut_to_json(*cut));
    return entry;
}

}  // namespace diorama
