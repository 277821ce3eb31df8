#include "ui/observer_buttons.h"

#include "ui/widgets.h"

namespace diorama {

float draw_observer_buttons(const UiContext& ui) {
    const SmallText small_print;
    const Area& picture = ui.window.layout.observer;
    const float gap = widget::em(0.2F);
    const std::shared_ptr<const RoomSurvey> survey = ui.simulation.stage().world.survey();
    const std::size_t storeys = survey ? survey->storeys.size() : 0;
    const std::size_t storey = survey ? shown_storey(ui.simulation, *survey) : 0;

    ImGui::SetNextWindowPos(widget::im(picture.min + widget::em(0.6F)));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {widget::em(0.3F), widget::em(0.3F)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, palette::glass);
    ImGui::Begin("observer", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(2);
    const auto button = [&](std::string_view label, bool selected, std::string_view help) {
        const bool clicked = widget::button(label, selected, widget::button_width(label));
        widget::tooltip(help);
        ImGui::SameLine(0, gap);
        return clicked;
    };
    if (button("Whole room", false, "Frames the whole storey again.")) ui.run("observer home");
    if (button("Split", ui.window.split, "The observer and the game camera side by side (Shift+O)."))
        ui.run("split");
    if (button("SVG…", false, "Exports the storey's plan, to scale on A4 or A3, for printing."))
        ui.run("browse plan");
    if (storeys > 1) {
        const bool down = button("Lower", false, "Shows the storey below.") && storey > 0;
        const bool up = button("Higher", false, "Shows the storey above.") && storey + 1 < storeys;
        if (up || down) {
            ui.run("set view.storey {}", up ? storey + 2 : storey);
            ui.run("observer home");
        }
        ImGui::AlignTextToFramePadding();
        const std::string label = fmt::format(" Storey {} of {} ", storey + 1, storeys);
        ImGui::TextUnformatted(label.c_str());
    }
    ImGui::End();
    return ImGui::GetFrameHeight() + widget::em(1.2F);
}

}  // namespace diorama
