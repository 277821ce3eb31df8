// Choosing what a click in the picture does.
#include "core/json.h"
#include "modes/command_parts.h"
#include "modes/placement/placement_mode.h"

namespace diorama {
namespace {

/// In the order of `Tool`.
constexpr std::array<LabelledChoice, 9> tool_texts{{
    {"select", "Select", "Click or drag a box to select; drag to move."},
    {"wall", "Wall", "Click corner after corner, or type each length."},
    {"block", "Block", "Drag one out on any surface."},
    {"ramp", "Ramp", "Drag from its foot to its head."},
    {"stairs", "Stairs", "Drag from their foot to their head."},
    {"paint", "Paint", "Click a wall, a floor or a piece of furniture."},
    {"detach", "Make furniture", "Click or drag a piece that came with the room."},
    {"door", "Open door", "Click a door to open or shut it."},
    {"ruler", "Ruler", "Measures between two points."},
}};

}  // namespace

std::vector<Report::Button> tool_buttons(const Editor& editor) {
    std::vector<Report::Button> buttons;
    buttons.reserve(std::size(tool_texts));
    for (const LabelledChoice& tool : tool_texts) {
        buttons.push_back({std::string(tool.label), fmt::format("tool {}", tool.name),
                           editor.is_using(static_cast<Tool>(buttons.size())), tool.help});
    }
    return buttons;
}

void PlacementMode::declare_tool_commands(Controls& controls) {
    std::vector<std::string_view> names(tool_texts.size());
    std::ranges::transform(tool_texts, names.begin(), &LabelledChoice::name);
    const auto take = [this](const Arguments& args) -> Reply {
        editor_.take_tool(static_cast<Tool>(args.choice("TOOL")));
        return Json();
    };
    controls.commands.push_back({"tool",
                                 {arg::choice("TOOL", names)},
                                 "Chooses what a click in the picture does.",
                                 take,
                                 Effect::looks});
    controls.keys.push_back(
        {"Escape", "Put the tool down", "tool select", [this] { return state_.tool != Tool::select; }});
}

}  // namespace diorama
