#include "ui/question_dialog.h"

#include "ui/widgets.h"

namespace diorama {
namespace {

/// Gives true when it is clicked.
bool picture_button(std::string_view id, std::uint32_t texture, vec2 size) {
    const widget::Spot spot = widget::claim(id, size);
    widget::draw_button_face(spot, spot.hovered);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float rim = widget::em(0.2F);
    if (texture != 0) {
        list.AddImage(any_imgui::texture_id(texture), widget::im(spot.area.min + rim),
                      widget::im(spot.area.max() - rim));
    } else {
        widget::draw_text(list, spot.area.center() - widget::size_of("…") * 0.5F, "…", palette::dim);
    }
    return spot.clicked;
}

}  // namespace

void draw_question(const UiContext& ui, const WindowState::Question& question) {
    const vec2 window = ui.window.layout.window;
    ImGui::SetNextWindowFocus();
    ImGui::SetNextWindowBgAlpha(0.55F);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    widget::begin_area("question", {vec2(0), window});
    ImGui::PopStyleVar();

    const float margin = widget::em(1.1F);
    const bool has_pictures = !question.pictures.empty();
    const float width = std::min(widget::em(has_pictures ? 52 : 25), window.x - 2 * margin);
    const float column = (width - 2 * margin) / static_cast<float>(question.answers.size());
    const float picture_height =
        has_pictures ? std::floor(column / WindowState::Question::picture_aspect) : 0;
    const float text_height = widget::size_of(question.text, width - 2 * margin).y;
    const vec2 size(width,
                    2 * margin + text_height + picture_height + widget::em(2.75F) + ImGui::GetFrameHeight());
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

    const float button_width = widget::column_width(static_cast<int>(question.answers.size()));
    const float buttons_y = size.y - margin - ImGui::GetFrameHeight();
    ImGui::SetCursorPosY(buttons_y - picture_height - ImGui::GetStyle().ItemSpacing.y);
    for (std::size_t i = 0; i < question.pictures.size(); ++i) {
        if (i > 0) ImGui::SameLine();
        if (picture_button(fmt::format("Picture {}", i + 1), question.pictures[i],
                           {button_width, picture_height}))
            ui.run("{}", question.answers[i].command);
    }
    ImGui::SetCursorPosY(buttons_y);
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
