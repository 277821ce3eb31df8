#include "ui/hint_bar.h"

#include <algorithm>

#include "ui/widgets.h"

namespace diorama {
namespace {

float hint_width(const WindowState::Hint& hint) {
    return widget::key_cap_size(hint.keys).x + widget::em(0.35F) + widget::size_of(hint.help).x;
}

void draw_hint(ImDrawList& list, vec2 at, const WindowState::Hint& hint) {
    widget::draw_key_cap(list, at, hint.keys);
    widget::draw_text(list, at + vec2(hint_width(hint) - widget::size_of(hint.help).x, widget::em(0.12F)),
                      hint.help, IM_COL32(196, 202, 212, 255));
}

/// Includes the tool that is chosen on the mode's own page, unless that is the first: "Furnish: Paint".
std::string name_of_tool(const UiContext& ui, const WindowState::Tool& tool) {
    if (const Section* section = mode_named(ui.simulation, tool.name); section != nullptr && tool.lasting) {
        const std::vector<Report::Button> own = section->mode->report().tools;
        const auto chosen = std::ranges::find_if(own, &Report::Button::selected);
        if (chosen != own.end() && chosen != own.begin())
            return fmt::format("{}: {}", tool.label, chosen->label);
    }
    return std::string(tool.label);
}

void draw_hint_row(const UiContext& ui) {
    const WindowState& window = ui.window;
    const Area& bar = window.layout.hint_bar;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    float left = bar.min.x + widget::em(0.75F);
    float right = bar.max().x - widget::em(0.75F);

    const bool typing = ImGui::GetIO().WantTextInput && !window.browsing;
    const std::vector<WindowState::Hint> while_typing{
        {"Escape", "Stop typing, and give the keys back to the game"}};
    const std::vector<WindowState::Hint>& hints = typing ? while_typing : window.hints;
    if (const WindowState::Tool* tool = window.find_tool(window.tool); tool != nullptr && !window.comparing) {
        const BoldText bold;
        const std::string label = typing ? "Typing" : name_of_tool(ui, *tool);
        widget::draw_text(list, {left, bar.center().y - widget::em(0.5F)}, label, palette::accent);
        left += widget::size_of(label).x + widget::em(0.8F);
    }

    const SmallText small_print;
    const float gap = widget::em(0.9F);
    const float y = std::floor(bar.center().y - widget::key_cap_size("").y / 2);
    for (const WindowState::Hint& hint : std::vector(hints.rbegin(), hints.rend())) {
        if (!hint.pinned || right - hint_width(hint) < left) continue;
        right -= hint_width(hint);
        draw_hint(list, {right, y}, hint);
        right -= gap;
    }
    for (const WindowState::Hint& hint : hints) {
        if (hint.pinned) continue;
        if (left + hint_width(hint) > right) break;
        draw_hint(list, {left, y}, hint);
        left += hint_width(hint) + gap;
    }
}

}  // namespace

void draw_hint_bar(const UiContext& ui) {
    widget::begin_bar("hints", ui.window.layout.hint_bar);
    draw_hint_row(ui);
    ImGui::End();
}

}  // namespace diorama
