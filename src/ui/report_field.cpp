#include "ui/report_field.h"

#include <fmt/ranges.h>

#include "ui/widgets.h"

namespace diorama {

void draw_report_field(const UiContext& ui, const Report::Field& field) {
    constexpr int most_in_a_line = 3;
    widget::push_id(field.command);
    ImGui::AlignTextToFramePadding();
    widget::text(field.label, palette::dim);
    ImGui::SameLine(widget::em(4));
    const float width = widget::share_of_line(most_in_a_line);
    for (std::size_t i = 0; i < field.values.size(); ++i) {
        if (i > 0) ImGui::SameLine();
        ImGui::PushID(static_cast<int>(i));
        // What has been typed is kept here, since the box hands it over only while it has the cursor.
        const ImGuiID typed = ImGui::GetID("typed");
        float value = std::abs(field.values[i]) < 0.0005F ? 0 : field.values[i];
        ImGui::SetNextItemWidth(width);
        if (ImGui::InputFloat("##value", &value, 0, 0, "%.3f"))
            ImGui::GetStateStorage()->SetFloat(typed, value);
        if (ImGui::IsItemActivated()) ImGui::GetStateStorage()->SetFloat(typed, value);
        if (ImGui::IsItemDeactivatedAfterEdit()) {
            std::vector<float> values = field.values;
            values[i] = ImGui::GetStateStorage()->GetFloat(typed);
            ui.run("{}{}", field.command, fmt::join(values, ","));
        }
        ImGui::PopID();
    }
    ImGui::PopID();
}

}  // namespace diorama
