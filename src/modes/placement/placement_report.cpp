// What the panel, and the notice over the picture, say of the editor.
#include <algorithm>

#include "core/json.h"
#include "editor/carving/mesh_pick.h"
#include "editor/sizing/stretch.h"
#include "editor/wording/in_words.h"
#include "modes/placement/building_report.h"
#include "modes/placement/placement_mode.h"
#include "techniques/plan/drawing.h"

namespace diorama {
namespace {

/// How the item in hand sits, or why it is refused.
Report::Line aim_line(const Preview& preview) {
    const auto& snap = preview.snap;
    if (!snap) return {preview.reason};
    if (snap->verdict != Verdict::fits) return {preview.reason, Report::Severity::bad};
    const std::string slid = snap->slide < 0.001F ? "" : fmt::format(", slid {:.1f} cm", snap->slide * 100);
    return {fmt::format("Flush by its {} side{}.", side_names[index_of(snap->side)], slid),
            Report::Severity::good};
}

void add_selection_to(Report& report, const Editor& editor) {
    const World& world = editor.world;
    const std::vector<ObjectId>& ids = editor.state.selection.ids;
    const std::vector<ObjectId>& blockers = editor.state.selection.blockers;
    const std::string& refusal = editor.state.selection.refusal;
    const Object& first = world[ids.front()];
    const Aabb bounds = editor.state.selection.bounds(world);
    const std::string distances = walls_text(nearest_walls(world, bounds, ids));
    Report::Form form{"Selection"};
    if (ids.size() > 1) form.lines = {{fmt::format("{} and {} more", first.name, ids.size() - 1)}};
    form.lines.push_back({distances});
    const vec3 at = first.pose.position;
    const float yaw = std::remainder(glm::degrees(heading_of(first.pose) - world.wall_yaw()), 360.0F);
    form.fields = {{"Position", "position at=", {at.x, at.y, at.z}}, {"Yaw", "position yaw=", {yaw}}};
    if (ids.size() == 1) {
        const Report::Field name{
            .label = "Name", .command = fmt::format("rename {} ", as_word(first.name)), .text = first.name};
        form.fields.insert(form.fields.begin(), {name, size_field(world, first.id)});
    }
    const bool loose = std::ranges::all_of(ids, [&](ObjectId id) { return world[id].flags.loose; });
    form.buttons = {{loose ? "Make fixed" : "Make loose", loose ? "loosen off" : "loosen on"},
                    {"Delete", "discard"}};
    if (ids.size() == 1)
        form.buttons.insert(form.buttons.end(), {{"Grab", "grab"}, {"Duplicate", "duplicate"}});
    if (ids.size() > 1) form.buttons.push_back({"Group", "group_selection"});
    if (editor.state.selection.first_group(world)) form.buttons.push_back({"Ungroup", "ungroup_selection"});
    if (ids.size() > 1) report.forms.push_back(align_form(editor));
    report.forms.push_back(std::move(form));
    if (!editor.selecting()) return;
    if (const auto& drag = editor.state.selection.knobs.drag) {
        const Obb box = own_box(world, first.id);
        const int axis = axis_of(drag->handle);
        report.labels.push_back(
            {box.pose.position, fmt::format("{} {:.2f} m", std::array{"Width", "Height", "Depth"}.at(axis),
                                            2 * box.half_size[axis])});
    }
    if (!refusal.empty()) {
        report.notice = {refusal, Report::Severity::bad};
    } else if (!blockers.empty()) {
        report.notice = {
            fmt::format("Flush against {}.", in_words(world, blockers, editor.state.selection.blocked_at)),
            Report::Severity::good};
    }
    if (!blockers.empty() && has_room_furniture(world, blockers, editor.state.selection.blocked_at))
        report.notice->text += " To move that, click it with Make furniture.";
}

}  // namespace

Report PlacementMode::report() const {
    const World& world = editor_.world;
    const PlacementStatus now = status();
    Report report{.tools = tool_buttons(editor_)};
    const auto warn = [&](std::string text, bool over_the_picture) {
        report.lines.push_back({std::move(text), Report::Severity::bad});
        if (over_the_picture && !report.notice) report.notice = report.lines.back();
    };
    if (now.inspected && !now.inspected->kept.empty()) {
        const std::vector<std::string>& kept = now.inspected->kept;
        const std::string others = kept.size() == 1 ? "" : fmt::format(" and {} more", kept.size() - 1);
        report.notice = {
            fmt::format("The old boxes stay on {}{}: these would overlap something.", kept[0], others),
            Report::Severity::bad};
    }
    // Each tool has a line here, so that the fields below do not move when the tool changes.
    if (editor_.is_using(Tool::select) && state_.building.selected.empty()) {
        report.lines = {{state_.selection.ids.empty() ? "Pick an item, or click a placed one."
                                                      : "Drag it, or type its size or place."}};
    }
    if (now.aim)
        report.lines = {
            {"In hand: " + state_.hand->item.label}, aim_line(*now.aim), {walls_text(now.aim->walls)}};
    if (editor_.is_using(Tool::ruler))
        report.lines = {{state_.ruler.is_growing ? "Click the other end." : "Click where to measure from."}};
    report.labels = measure_labels(editor_);
    constexpr std::size_t most_misfits = 50;
    std::size_t unlisted = 0;
    for (std::size_t i = 0; i < now.misfits.size(); ++i) {
        const bool blocks_portal = now.misfits[i].fault == Misfit::Fault::blocks_portal;
        i < most_misfits || blocks_portal ? warn(now.misfits[i].warning(world), blocks_portal)
                                          : void(++unlisted);
    }
    if (unlisted > 0) warn(fmt::format("And {} more; the command misfits lists them all", unlisted), false);
    if (now.aim && now.aim->snap && !now.aim->reason.empty()) report.notice = aim_line(*now.aim);
    add_building_to(report, editor_);
    add_underlay_to(report, editor_);
    // Any other tool has its own form in that place.
    if (!state_.selection.ids.empty() && (state_.tool == Tool::select || state_.tool == Tool::detach))
        add_selection_to(report, editor_);
    if (const auto doubt = size_doubt(editor_)) {
        const std::string all = doubt->models > 1 ? fmt::format("all {}", doubt->models) : "";
        warn(fmt::format("{} Press U to make {} {:.3g} times as large.", doubt->text,
                         all.empty() ? "it" : all, doubt->factor),
             true);
        report.buttons.push_back(
            {fmt::format("Usual size{} (× {:.3g})", all.empty() ? "" : " for " + all, doubt->factor),
             "usual_size"});
    }
    if (editor_.is_using(Tool::paint)) report.forms.insert(report.forms.begin(), paint_form());
    for (const CutOffFloor& floor : now.cut_off) warn(describe_cut_off(world, floor), true);
    add_carving_to(report, editor_);
    report.forms.push_back({.title = "Room frame",
                            .open_at_first = false,
                            .lines = {{"The grid and the turns follow it. Ctrl+F lines it up with the wall "
                                       "under the pointer."}},
                            .fields = {{"Yaw", "room_frame yaw=", {glm::degrees(world.wall_yaw())}}},
                            .buttons = {{"As detected", "room_frame detected", !world.chosen_wall_yaw()}}});
    if (const auto& line = state_.ruler.line; line && line->length() > 0)
        report.labels.push_back({(line->from + line->to) / 2.0F, state_.ruler.typed.empty()
                                                                     ? length_text(line->length())
                                                                     : state_.ruler.typed + "_ m"});
    if (!editor_.catalogue.entries()) warn(editor_.catalogue.entries().error().message, false);
    return report;
}

}  // namespace diorama
