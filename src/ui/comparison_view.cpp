#include "ui/comparison_view.h"

#include "techniques/camera/follow_camera.h"
#include "ui/widgets.h"

namespace diorama {
namespace {

void draw_side_title(std::string_view title) {
    const BoldText bold;
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(title.data(), title.data() + title.size());
    ImGui::SameLine();
}

void draw_comparison_header(const UiContext& ui, const WindowState::Comparing& comparing) {
    const Layout& layout = ui.window.layout;
    const float y = layout.game.min.y - ImGui::GetFrameHeightWithSpacing();
    ImGui::SetCursorScreenPos({layout.observer.min.x, y});
    draw_side_title("A");
    {
        const SmallText small_print;
        if (widget::button("Pin B", comparing.pinned == "now")) ui.run("compare_cameras a=now");
        widget::tooltip("Makes A what the sliders say now.");
        for (const FramingPreset& preset : framing_presets) {
            ImGui::SameLine(0, widget::em(0.25F));
            if (ImGui::GetCursorScreenPos().x + widget::button_width(preset.name) > layout.game.min.x) break;
            if (widget::button(preset.name, comparing.pinned == preset.name))
                ui.run("compare_cameras a={}", preset.name);
        }
    }
    ImGui::SetCursorScreenPos({layout.game.min.x, y});
    draw_side_title("B");
    widget::text("follows the sliders", palette::dim);
    ImGui::SetCursorScreenPos({layout.game.max().x - widget::button_width("Close"), y});
    if (widget::button("Close")) ui.run("compare_cameras off");
}

void draw_figures(ImDrawList& list, const Layout& layout, const WindowState::Comparing& comparing) {
    const SmallText small_print;
    const float line = widget::row_height();
    const float inset = widget::em(0.4F);
    for (std::size_t side = 0; side < 2; ++side) {
        const Area& picture = side == 0 ? layout.observer : layout.game;
        if (!comparing.has_pictures)
            list.AddRectFilled(widget::im(picture.min), widget::im(picture.max()), palette::ground);
        vec2 at(picture.min.x, picture.max().y + inset);
        const std::string& differences = comparing.differences.at(side);
        const char* advice = side == 0 ? "The same as B so far" : "Move a slider, or give A a preset";
        widget::draw_text(list, at + vec2(inset, 0), differences.empty() ? advice : differences,
                          differences.empty() ? palette::dim : palette::accent, picture.size.x - inset);
        at.y += line;
        if (comparing.rows.empty()) {
            widget::draw_text(list, at + vec2(inset, 0),
                              comparing.measuring ? "Measuring…" : "The character is in none of these ticks",
                              palette::dim, picture.size.x);
        }
        for (std::size_t i = 0; i < comparing.rows.size(); ++i, at.y += line) {
            const WindowState::Comparing::Row& row = comparing.rows[i];
            if (i % 2 == 0)
                list.AddRectFilled(widget::im(at), widget::im(at + vec2(picture.size.x, line)),
                                   palette::ground);
            const vec2 start = at + vec2(inset, (line - widget::em()) / 2);
            const float room = picture.size.x - 2 * inset - widget::size_of(row.values.at(side)).x;
            const ImU32 color = row.better == side ? palette::good : palette::text;
            widget::draw_text(list, start, row.label, palette::dim, room);
            widget::draw_text(list, start + vec2(room, 0), row.values.at(side),
                              comparing.measuring ? palette::dim : color);
        }
    }
}

}  // namespace

void draw_comparison(const UiContext& ui, const WindowState::Comparing& comparing) {
    const Layout& layout = ui.window.layout;
    // This area ends above the timeline, and keeps mouse input from reaching the game.
    widget::begin_area("comparison", layout.above_timeline(),
                       ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoFocusOnAppearing |
                           ImGuiWindowFlags_NoBringToFrontOnFocus);
    draw_comparison_header(ui, comparing);
    ImGui::End();
    draw_figures(*ImGui::GetBackgroundDrawList(), layout, comparing);
}

}  // namespace diorama
