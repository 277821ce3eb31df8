#include "ui/question_dialog.h"

#include "ui/widgets.h"

namespace diorama {

void draw_question(const UiContext& ui, const WindowState::Question& question) {
    const vec2 window = ui.window.layout.window;
    ImGui::SetNextWindowFocus();
    ImGui::SetNextWindowBgAlpha(0.55F);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    widget::begin_area("question", {vec2(0), window});
    ImGui::PopStyleVar();

    const float margin = widget::em(1.1F);
    const float width = std::min(widget::em(25), window.x - 2 * margin);
    const float text_height = widget::size_of(question.text, width - 2 * margin).y;
    const vec2 size(width, 2 * margin + text_height + widget::em(2.75F) + ImGui::GetFrameHeight());
    ImGui::SetCursorScreenPos(widget::im(glm::floor((window - size) * 0.5F)));
    ImGui::PushStyleColor(ImGuiCol_ChildBg, palette::ground);
    ImGui::PushStyleColor(ImGuiCol_Border, palette::hovered);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {margin, margin});
    ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, widget::em(0.4F));
    ImGui::BeginChild("box", widget::im(size), true, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoNav);
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor(2);
    {
        const BoldText bold;
        widget::text(question.title);
    }
    widget::text(question.text, palette::dim);

    ImGui::SetCursorPosY(size.y - margin - ImGui::GetFrameHeight());
    const float button_width = widget::column_width(static_cast<int>(question.answers.size()));
    for (const Report::Button& answer : question.answers) {
        const bool first = &answer == question.answers.data();
        if (!first) ImGui::SameLine();
        const bool entered = first && ImGui::IsKeyPressed(ImGuiKey_Enter, false);
        if (widget::button(answer.label, first, button_width) || entered) ui.run("{}", answer.command);
    }
    ImGui::EndChild();
    ImGui::End();
}

}  // namespace diorama
