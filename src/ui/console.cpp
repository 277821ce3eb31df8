#include "ui/console.h"

#include <algorithm>

#include "ui/completion.h"
#include "ui/widgets.h"

namespace diorama {
namespace {

void replace_from(ImGuiInputTextCallbackData& field, int start, int end, const std::string& text) {
    field.DeleteChars(start, end - start);
    field.InsertChars(start, text.c_str());
}

void complete_at_cursor(ImGuiInputTextCallbackData& field, const UiContext& ui) {
    const std::string_view line(field.Buf, static_cast<std::size_t>(field.CursorPos));
    const Completion completion = complete(line, ui.simulation, ui.window);
    const std::string common = completion.common_text();
    if (common.size() > line.size() - completion.start) {
        replace_from(field, static_cast<int>(completion.start), field.CursorPos, common);
    }
}

/// What Tab would offer, or else how the command is written.
std::string guidance(const UiContext& ui, std::string_view line) {
    constexpr std::size_t most_listed = 16;
    if (line.empty()) return "Tab completes, Up recalls, Escape closes. Help lists every command.";
    const Completion completion = complete(line, ui.simulation, ui.window);
    if (completion.command != nullptr && (completion.candidates.empty() || line.ends_with(' '))) {
        return usage(*completion.command);
    }
    std::string listed;
    for (std::size_t i = 0; i < std::min(completion.candidates.size(), most_listed); ++i) {
        listed += completion.candidates[i] + "    ";
    }
    return listed;
}

}  // namespace

void Console::recall(ImGuiInputTextCallbackData& field, int steps_back) {
    if (recalled_ == 0) unfinished_ = field.Buf;
    recalled_ = std::clamp(recalled_ + steps_back, 0, static_cast<int>(history_.size()));
    replace_from(field, 0, field.BufTextLen, recalled_ == 0 ? unfinished_ : *(history_.end() - recalled_));
}

void Console::draw_line(const UiContext& ui) {
    std::function on_key = [&](ImGuiInputTextCallbackData& field) {
        if (field.EventFlag == ImGuiInputTextFlags_CallbackCompletion) {
            complete_at_cursor(field, ui);
        } else {
            recall(field, field.EventKey == ImGuiKey_UpArrow ? 1 : -1);
        }
    };
    const auto callback = [](ImGuiInputTextCallbackData* field) {
        (*static_cast<decltype(on_key)*>(field->UserData))(*field);
        return 0;
    };
    if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
    if (!widget::text_field("Type a command", line_, widget::free_width(),
                            ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackCompletion |
                                ImGuiInputTextFlags_CallbackHistory,
                            callback, &on_key)) {
        return;
    }
    wants_focus_ = true;
    recalled_ = 0;
    if (line_.empty()) return;
    if (history_.empty() || history_.back() != line_) history_.push_back(line_);
    ui.requests.push_back({std::exchange(line_, {}), true});
}

void Console::draw(const UiContext& ui) {
    const Area picture = ui.window.layout.above_timeline();
    const float margin = widget::em(0.75F);
    const vec2 size(picture.size.x - 2 * margin, std::min(widget::em(17), std::floor(picture.size.y / 2)));
    ImGui::SetNextWindowBgAlpha(0.94F);
    widget::begin_area("console", {picture.max() - size - margin, size});

    ImGui::BeginChild("log",
                      {0, -ImGui::GetFrameHeightWithSpacing() - ImGui::GetTextLineHeightWithSpacing()});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, widget::em(0.15F)});
    for (const Report::Line& line : ui.window.log) {
        const bool is_command = line.text.starts_with("> ");
        widget::text(line.text, is_command ? palette::accent : widget::color_of(line.severity));
    }
    const bool grown = std::exchange(lines_seen_, ui.window.lines_logged) != ui.window.lines_logged;
    if (grown || ImGui::IsWindowAppearing()) ImGui::SetScrollHereY(1);
    ImGui::PopStyleVar();
    ImGui::EndChild();

    draw_line(ui);
    widget::draw_text(*ImGui::GetWindowDrawList(), widget::cursor(), guidance(ui, line_), palette::dim,
                      widget::free_width());
    ImGui::End();
}

}  // namespace diorama
