#include "ui/example_view.h"

#include "modes/visibility/visibility_mode.h"
#include "ui/widgets.h"

namespace diorama {
namespace {

std::optional<Lesson> open_lesson(const UiContext& ui) {
    const auto* mode = ui.simulation.mode<VisibilityMode>();
    if (mode == nullptr || !ui.window.example || ui.window.comparing) return std::nullopt;
    return mode->lesson(diagram_view_of(ui.simulation, ui.window).camera.pose.forward());
}

/// Whether the main picture is the one that the example's diagram is made for.
bool is_in_diagram_view(const WindowState& window) {
    return window.example && visibility_examples()[*window.example].view.has_value() == window.observing;
}

/// The title on the left and the buttons on the right. The buttons are in the same place in every example.
void draw_example_heading(const UiContext& ui, std::size_t index) {
    const VisibilityExample& example = visibility_examples()[index];
    const std::array<widget::CommandButton, 4> buttons{
        {{"Previous", "example previous", "Page up"},
         {"Next", "example next", "Page down"},
         {"Reset", fmt::format("example {}", example.name), "Puts the boxes and the view back."},
         {"Back to the room", "example leave"}}};
    float width = widget::free_width();
    for (const auto& button : buttons)
        width -= widget::button_width(button.label) + ImGui::GetStyle().ItemSpacing.x;
    const Area area = widget::reserve({std::max(width, 1.0F), ImGui::GetFrameHeight()});
    {
        const BoldText bold;
        std::string title =
            fmt::format("{} of {}: {}", index + 1, visibility_examples().size(), example.title);
        if (const std::string longer = fmt::format("{}. {}", title, example.question);
            widget::size_of(longer).x <= width)
            title = longer;
        widget::draw_text(*ImGui::GetWindowDrawList(), area.min + vec2(0, ImGui::GetStyle().FramePadding.y),
                          title, palette::accent, area.size.x);
    }
    for (const auto& button : buttons) {
        ImGui::SameLine();
        if (widget::button(button.label)) ui.run("{}", button.command);
        widget::tooltip(button.help);
    }
}

}  // namespace

DiagramView diagram_view_of(const Simulation& simulation, const WindowState& window) {
    const Layout& layout = window.layout;
    if (!window.observing) return {simulation.stage().camera.now, layout.game};
    return {window.observer, layout.observer, window.split ? Area{} : layout.inset_with_title()};
}

void draw_example_diagram(const UiContext& ui) {
    if (!is_in_diagram_view(ui.window)) return;
    if (const auto lesson = open_lesson(ui))
        draw_diagram(lesson->diagram, diagram_view_of(ui.simulation, ui.window));
}

void draw_example_caption(const UiContext& ui) {
    const auto lesson = open_lesson(ui);
    if (!lesson || !ui.window.example) return;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, palette::sunken);
    widget::begin_area("example", ui.window.layout.caption,
                       ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    draw_example_heading(ui, *ui.window.example);
    {
        const BoldText bold;
        widget::text(lesson->truth);
        widget::same_line_if_fits(widget::size_of(lesson->verdict.text).x);
        widget::text(lesson->verdict.text, widget::color_of(lesson->verdict.severity));
    }
    widget::text(lesson->reason);
    {
        const SmallText small_print;
        widget::text(
            is_in_diagram_view(ui.window) ? "Try this: " + lesson->advice : "Press O to see the diagram.",
            palette::dim);
        name_control("Advice");
    }
    ImGui::End();
}

}  // namespace diorama
