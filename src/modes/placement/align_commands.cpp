// The commands and buttons that line the selected items up and space them evenly.
#include <algorithm>

#include "core/json.h"
#include "editor/selection/aligning.h"
#include "modes/command_parts.h"
#include "modes/placement/placement_mode.h"

namespace diorama {
namespace {

/// Three for each axis of the room frame, from its negative end.
constexpr std::array<LabelledChoice, 9> align_lines{{
    {"left", "Left", "Their left edges, as the plan shows them."},
    {"center_x", "Centre X", "Their centres, on a line that runs up the plan."},
    {"right", "Right", "Their right edges, as the plan shows them."},
    {"bottom", "Bottom", "The lower edges of things that hang."},
    {"center_y", "Centre Y", "The centres of things that hang, at one height."},
    {"top", "Top", "The upper edges of things that hang."},
    {"front", "Front", "Their edges toward the top of the plan."},
    {"center_z", "Centre Z", "Their centres, on a line that runs across the plan."},
    {"back", "Back", "Their edges toward the foot of the plan."},
}};

Reply arranged_reply(const Editor& editor, const Result<bool>& moved) {
    if (!moved) return moved.error();
    return Json{{"moved", *moved},
                {"reason", text_or_null(editor.state.selection.refusal)},
                {"blockers", names_of(editor.world, editor.state.selection.blockers)}};
}

Reply run_align(Editor& editor, const Arguments& args) {
    const int line = args.choice("LINE");
    return arranged_reply(editor, align_selection(editor, line / 3, static_cast<float>(line % 3) / 2));
}

Reply run_space_evenly(Editor& editor, const Arguments& args) {
    return arranged_reply(editor, space_selection(editor, if_given(args, "AXIS", args.choice("AXIS"))));
}

}  // namespace

Report::Form align_form(const Editor& editor) {
    const std::vector<ObjectId>& ids = editor.state.selection.ids;
    const bool may_hang =
        std::ranges::all_of(ids, [&](ObjectId id) { return editor.rules_of(id).sides != bottom_only; });
    Report::Form form{"Align"};
    for (const std::size_t axis : {0U, 2U, 1U}) {
        for (const LabelledChoice& line :
             std::span(align_lines).subspan(3 * axis, axis != 1 || may_hang ? 3 : 0))
            form.buttons.push_back(
                {std::string(line.label), fmt::format("align {}", line.name), false, line.help});
    }
    if (ids.size() > 2)
        form.buttons.push_back({"Space evenly", "space_evenly", false, "Equal gaps between the outer two."});
    form.columns = 3;
    return form;
}

void PlacementMode::declare_align_commands(Controls& controls) {
    std::vector<std::string_view> names(align_lines.size());
    std::ranges::transform(align_lines, names.begin(), &LabelledChoice::name);
    controls.commands.push_back(
        {"align",
         {arg::choice("LINE", names)},
         "Aligns the selected items by an edge or by their centres, in the room frame.",
         on_editor(run_align)});
    controls.commands.push_back(
        {"space_evenly",
         {maybe(arg::choice("AXIS", {"x", "y", "z"}))},
         "Makes the gaps between the selected items equal, along their row or the given axis.",
         on_editor(run_space_evenly)});
}

}  // namespace diorama
