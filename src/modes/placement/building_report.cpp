#include "modes/placement/building_report.h"

#include <algorithm>
#include <cmath>

#include "editor/build_tools/built_selection.h"
#include "editor/build_tools/fittings.h"
#include "editor/build_tools/reshape.h"
#include "editor/build_tools/shapes.h"
#include "editor/build_tools/wall_tool.h"
#include "editor/building/slabs.h"

namespace diorama {
namespace {

Report::Field number_field(std::string_view label, std::string command, double value) {
    return {label, std::move(command), {static_cast<float>(value)}};
}

/// Beside its middle, so that it does not hide the wall.
vec3 beside_wall(const WallLine& wall, double side) {
    return at_level(wall.middle() + right_of(wall.direction()) * side, wall.base + 0.2);
}

void add_wall_tool_to(Report& report, const Editor& editor) {
    const BuildingState& state = editor.state.building;
    const WallStyle& style = state.style;
    double top = style.base + style.height;
    for (const WallLine& wall : wall_lines(editor.world)) {
        if (std::abs(wall.base - style.base) < joint_gap) top = std::max(top, wall.top);
    }
    report.lines.insert(report.lines.begin(),
                        Report::Line{state.walls ? "Click the next corner, or point and type its length."
                                                 : "Click the first corner."});
    report.forms.push_back(
        {.title = "New walls",
         .fields = {number_field("Height", "wall_style height=", style.height),
                    number_field("Thick", "wall_style thickness=", style.thickness),
                    number_field("Floor at", "wall_style base=", style.base)},
         .buttons = {{"Inside face", "wall_style measure=inside", style.by_inside,
                      "Lengths are those that a tape measures in the room."},
                     {"Centre line", "wall_style measure=centre", !style.by_inside,
                      "Lengths are those of the middle of the walls."},
                     {"Storey above", fmt::format("wall_style base={}", tidied(top + 2 * usual_slab)), false,
                      "Draws on top of this storey."}}});
    const auto aim = wall_aim(editor);
    if (!aim || !aim->line) return;
    const std::string& typed = state.walls->typed;
    report.labels.push_back(
        {beside_wall(*aim->line, -0.6),
         fmt::format("{} m, {:.0f}°", typed.empty() ? fmt::format("{:.2f}", aim->leg->length) : typed + "_",
                     std::round(aim->degrees) + 0.0),
         typed.empty() ? Report::Severity::plain : Report::Severity::good});
}

std::string shape_text(const ObjectSpec& shape) {
    const vec3 size = box_of_shape(shape).half_size * 2.0F;
    std::string text = fmt::format("{:.2f} × {:.2f} × {:.2f} m", size.x, size.z, size.y);
    const auto count = static_cast<float>(riser_count(size.y));
    if (has_form(shape, Structure::Form::stairs))
        text += fmt::format(", {:.0f} steps of {:.0f} by {:.0f} cm", count, 100 * size.y / count,
                            100 * size.z / count);
    if (has_form(shape, Structure::Form::ramp))
        text += fmt::format(", {:.0f}°", glm::degrees(std::atan2(size.y, size.z)));
    return text;
}

void describe_wall(Report& report, Report::Form& form, const Editor& editor, const Object& wall) {
    const WallLine line = line_of(wall);
    const WallMeasures measures = measures_of(editor, wall);
    form.lines = {{fmt::format("{}, by its {}", wall.name,
                               editor.state.building.style.by_inside ? "inside face" : "centre line")}};
    form.fields = {number_field("Length", "dimension length=", measures.length),
                   number_field("Height", "dimension height=", line.top - line.base),
                   number_field("Thick", "dimension thickness=", 2 * line.half)};
    report.labels.push_back(
        {at_level(line.at(line.length() / 4), line.base + 0.2), fmt::format("{:.2f} m", measures.length)});
    for (const int side : {0, 1}) {
        const std::optional<double> clear = measures.clear[side];
        if (!clear) continue;
        form.fields.push_back(number_field(side == 0 ? "Room A" : "Room B",
                                           side == 0 ? "dimension left=" : "dimension right=", *clear));
        report.labels.push_back(
            {beside_wall(line, (line.half + std::min(*clear / 2, 1.0)) * (side == 0 ? -1 : 1)),
             fmt::format("{}: {:.2f} m", side == 0 ? "A" : "B", *clear)});
    }
}

void describe_hole(Report& report, Report::Form& form, const Editor& editor, const Object& object) {
    const std::vector<WallLine> walls = wall_lines(editor.world);
    const WallLine* wall = host_of(object, walls);
    if (!wall) return;
    const WallHole hole = hole_of(object, *wall);
    const auto [first, last] = corners_around(joined_lines(walls), *wall, hole);
    const double before = hole.at - hole.width / 2 - first;
    const double after = last - hole.at - hole.width / 2;
    const double y = wall->base + hole.sill + 0.2;
    report.labels.push_back(
        {at_level(wall->at(first + before / 2), y), fmt::format("A: {:.2f} m", std::max(before, 0.0))});
    report.labels.push_back(
        {at_level(wall->at(last - after / 2), y), fmt::format("{:.2f} m", std::max(after, 0.0))});
    form.fields = {number_field("Gap A", "dimension gap=", before),
                   number_field("Width", "dimension width=", hole.width),
                   number_field("Height", "dimension height=", hole.height),
                   number_field("Sill", "dimension sill=", hole.sill)};
    if (leaf_of_door(editor.world, object))
        form.buttons = {{"Other hinge", "flip hinge"}, {"Other side", "flip side"}};
}

void add_selected_built_to(Report& report, const Editor& editor, const Object& object) {
    Report::Form form{.title = "Selection", .lines = {{object.name}}};
    if (is_standing_wall(object)) describe_wall(report, form, editor, object);
    if (cuts_a_hole(object)) describe_hole(report, form, editor, object);
    if (is_built_shape(object)) {
        const Obb box = box_of_shape(object);
        form.lines.push_back({shape_text(object)});
        form.fields = {number_field("Width", "dimension width=", 2 * box.half_size.x),
                       number_field("Depth", "dimension length=", 2 * box.half_size.z),
                       number_field("Height", "dimension height=", 2 * box.half_size.y)};
        form.buttons = {{"Turn", "flip"}};
        if (editor.state.building.drag) report.labels.push_back({box.pose.position, shape_text(object)});
    }
    if (is_built_shape(object) || object.kind == Kind::model)
        form.buttons.push_back({"Duplicate", "duplicate " + as_word(object.name)});
    form.buttons.push_back({"Delete", "remove " + as_word(object.name)});
    report.forms.push_back(std::move(form));
}

}  // namespace

void add_building_to(Report& report, const Editor& editor) {
    const BuildingState& state = editor.state.building;
    if (editor.is_using(Tool::wall)) add_wall_tool_to(report, editor);
    if (editor.is_using(Tool::block))
        report.lines.insert(report.lines.begin(), Report::Line{"Drag across any surface."});
    if (editor.is_using(Tool::ramp) || editor.is_using(Tool::stairs))
        report.lines.insert(report.lines.begin(), Report::Line{"Drag from the foot to the head."});
    if (const auto shape = sketched_shape(editor))
        report.labels.push_back({box_of_shape(*shape).pose.position, shape_text(*shape)});
    if (const Object* selected = selected_built(editor)) add_selected_built_to(report, editor, *selected);
    if (!state.refusal.empty()) report.notice = {"Stopped: " + state.refusal + ".", Report::Severity::bad};
}

}  // namespace diorama
