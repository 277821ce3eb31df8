#include "ui/toolbar.h"

#include <algorithm>

#include "ui/widgets.h"

namespace diorama {
namespace {

enum class Icon { pause, play, step, restart };

void draw_icon(ImDrawList& list, vec2 center, Icon icon) {
    const float unit = widget::em(0.33F);
    const auto at = [&](float x, float y) { return widget::im(glm::floor(center) + unit * vec2(x, y)); };
    const auto bar = [&](float from, float to) {
        list.AddRectFilled(at(from, -1), at(to, 1), palette::text);
    };
    const auto arrow = [&](float base, float tip) {
        const float clockwise = tip > base ? 1 : -1;  // Only then is its edge antialiased.
        list.AddTriangleFilled(at(base, -clockwise), at(tip, 0), at(base, clockwise), palette::text);
    };
    if (icon == Icon::play) return arrow(-0.8F, 1);
    if (icon == Icon::pause) {
        bar(-0.8F, -0.2F);
        return bar(0.2F, 0.8F);
    }
    const float way = icon == Icon::step ? 1 : -1;
    arrow(-way, 0.6F * way);
    bar(std::min(0.6F * way, way), std::max(0.6F * way, way));
}

float icon_width() {
    return widget::em(1.8F);
}

bool icon_button(std::string_view name, Icon icon, bool selected = false) {
    const widget::Spot spot = widget::claim(name, {icon_width(), ImGui::GetFrameHeight()});
    widget::draw_button_face(spot, selected);
    draw_icon(*ImGui::GetWindowDrawList(), spot.area.center(), icon);
    return spot.clicked;
}

/// "Walk" and "Fly" take turns in the first place, which must not move the others.
float tool_width(const WindowState::Tool& tool) {
    return std::max(widget::button_width(tool.label), widget::button_width("Walk"));
}

void draw_tools(const UiContext& ui, float gap) {
    for (const WindowState::Tool& tool : ui.window.tools) {
        const widget::Spot spot =
            widget::claim(fmt::format("use_tool {}", tool.name), {tool_width(tool), ImGui::GetFrameHeight()});
        if (spot.clicked) ui.run("use_tool {}", tool.name);
        widget::tooltip(fmt::format("{} F6 takes the next tool.", tool.help));
        const bool in_hand = tool.name == ui.window.tool;
        in_hand ? widget::draw_bar(spot.area, 1, palette::accent) : widget::draw_button_face(spot, false);
        widget::draw_text(*ImGui::GetWindowDrawList(),
                          spot.area.center() - widget::size_of(tool.label) * 0.5F, tool.label,
                          in_hand ? palette::sunken : palette::text);
        ImGui::SameLine(0, gap);
    }
}

void draw_play_controls(const UiContext& ui, float gap) {
    constexpr float slow_speed = 0.2F;
    const TimeSettings& time = ui.simulation.time();
    if (icon_button("Restart", Icon::restart)) ui.run("restart");
    widget::tooltip("Restart (F5). Everything goes back to its starting place, and your edits are kept.");
    ImGui::SameLine(0, gap);
    if (icon_button("Pause", time.paused ? Icon::play : Icon::pause, time.paused)) ui.run("pause");
    widget::tooltip(time.paused ? "Play (P)." : "Pause (P).");
    ImGui::SameLine(0, gap);
    if (icon_button("Step", Icon::step)) ui.run("single_step");
    widget::tooltip("Step (the period key). Pauses, and runs one tick.");
    ImGui::SameLine(0, gap);
    if (widget::button("Slow", time.speed < 1)) ui.run("set time.speed {}", time.speed < 1 ? 1 : slow_speed);
    widget::tooltip("Slow motion, at a fifth of the speed. The Settings tab has other speeds.");
}

}  // namespace

void draw_toolbar(const UiContext& ui) {
    const WindowState& window = ui.window;
    const Area& bar = window.layout.toolbar;
    const SmallText small_print;
    const float margin = widget::em(0.75F);
    const float gap = widget::em(0.2F);
    widget::begin_bar("toolbar", bar);
    draw_tools(ui, gap);

    const std::array<widget::CommandButton, 4> views{
        {{"Observer", "observer", "Looks at the room and the game camera from outside (O).",
          window.observing && !window.plan},
         {"Plan", "plan", "The floor plan: the storey from straight above, to scale (L).", window.plan},
         {"Timeline", "show timeline", "Go back in time, record, and compare two follow cameras (J).",
          window.timeline_open},
         {"Console", "show console", "Type the commands that scripts use (F9).", window.console_open}}};
    float width = 3 * (icon_width() + gap) + widget::button_width("Slow") + margin - gap;
    for (const widget::CommandButton& view : views) width += widget::button_width(view.label) + gap;
    // Aligned to the right, so that they stay put when a tool comes or goes.
    ImGui::SetCursorPosX(std::max(bar.size.x - margin - width, ImGui::GetCursorPosX() + margin));
    draw_play_controls(ui, gap);
    for (const widget::CommandButton& view : views) {
        ImGui::SameLine(0, &view == views.data() ? margin : gap);
        if (widget::free_width() + margin < widget::button_width(view.label)) break;  // Each has a key too.
        if (widget::button(view.label, view.selected, widget::button_width(view.label))) {
            // From the plan, Observer leads to the doll's house and not back to the game.
            if (view.command == "observer" && window.plan) ui.run("plan off");
            ui.run("{}", view.command);
        }
        widget::tooltip(view.help);
    }
    ImGui::End();
}

}  // namespace diorama
