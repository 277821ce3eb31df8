#include "ui/report_view.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "ui/report_table.h"
#include "ui/widgets.h"

namespace diorama {
namespace {

void draw_plot(const Report::Plot& plot, float width) {
    const Area area = widget::reserve({width, widget::em(3)});
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(widget::im(area.min), widget::im(area.max()), palette::sunken,
                       ImGui::GetStyle().FrameRounding);
    const float inset = widget::em(0.35F);
    for (std::size_t i = 0; i < plot.fractions.size(); ++i) {
        const vec2 at(static_cast<float>(i) / static_cast<float>(plot.fractions.size()),
                      1 - plot.fractions[i]);
        list.PathLineTo(widget::im(area.min + inset + at * (area.size - 2 * inset)));
    }
    any_imgui::stroke_path(list, palette::accent, widget::em(0.1F));
    const SmallText small_print;
    widget::draw_text(list, {area.min.x + inset, area.max().y - widget::em(1.3F)}, plot.label, palette::text);
}

/// The height of the lines never shrinks, so that the buttons below do not move under the pointer.
void draw_report_lines(std::span<const Report::Line> lines) {
    const float top = ImGui::GetCursorPosY();
    for (const Report::Line& line : lines) {
        if (line.swatch) draw_legend_swatch(*line.swatch, line.hatch);
        widget::text(line.text, widget::color_of(line.severity));
    }
    const ImGuiID id = ImGui::GetID("report height");
    const float least = ImGui::GetStateStorage()->GetFloat(id, 2 * ImGui::GetTextLineHeightWithSpacing());
    const float height = std::max(ImGui::GetCursorPosY() - top, least);
    ImGui::GetStateStorage()->SetFloat(id, height);
    ImGui::SetCursorPosY(top + height);
}

/// Draws those that come first, and says how many they are.
std::size_t draw_swatches(const UiContext& ui, std::span<const Report::Button> buttons) {
    constexpr int columns = 9;
    const float width = widget::column_width(columns);
    std::size_t count = 0;
    for (; count < buttons.size() && buttons[count].swatch; ++count) {
        const Report::Button& button = buttons[count];
        if (count % columns > 0) ImGui::SameLine();
        const widget::Spot spot = widget::claim(button.help, {width, ImGui::GetFrameHeight()});
        if (spot.clicked) ui.run("{}", button.command);
        widget::tooltip(button.help);
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const auto fill = [&](float inset, ImU32 color) {
            list.AddRectFilled(widget::im(spot.area.min + inset), widget::im(spot.area.max() - inset), color,
                               ImGui::GetStyle().FrameRounding);
        };
        if (button.selected || spot.hovered) fill(0, palette::accent);
        fill(widget::em(0.15F), ImColor(button.swatch->r, button.swatch->g, button.swatch->b));
    }
    return count;
}

/// A few buttons flow like words in a line; many are laid out as a grid.
void draw_report_buttons(const UiContext& ui, std::span<const Report::Button> buttons) {
    buttons = buttons.subspan(draw_swatches(ui, buttons));
    constexpr std::size_t most_in_a_flow = 16;
    std::optional<SmallText> small_print;
    if (buttons.size() > most_in_a_flow) small_print.emplace();
    const float width = small_print ? widget::column_width(3) : 0;
    for (const Report::Button& button : buttons) {
        if (&button != buttons.data())
            widget::same_line_if_fits(small_print ? width : widget::button_width(button.label));
        ImGui::PushID(static_cast<int>(&button - buttons.data()));
        if (widget::button(button.label, button.selected, width)) ui.run("{}", button.command);
        const bool is_cut = widget::size_of(button.label).x > ImGui::GetItemRectSize().x;
        widget::tooltip(is_cut && button.help.empty() ? std::string_view(button.label) : button.help);
        ImGui::PopID();
    }
}

void draw_button_grid(const UiContext& ui, const Report::Form& form) {
    const SmallText small_print;
    std::vector<widget::CommandButton> grid;
    grid.reserve(form.buttons.size());
    for (const Report::Button& each : form.buttons)
        grid.push_back({each.label, each.command, each.help, each.selected});
    widget::button_grid(ui, form.columns, grid);
}

/// Up to two rows of three fill the width evenly. More of them flow, which takes fewer rows.
void draw_tool_buttons(const UiContext& ui, const std::vector<Report::Button>& tools) {
    constexpr int columns = 3;
    if (std::ssize(tools) <= 2 * columns) return draw_button_grid(ui, {.buttons = tools, .columns = columns});
    const SmallText small_print;
    draw_report_buttons(ui, tools);
}

void draw_text_box(const UiContext& ui, const Report::Field& field) {
    // The box hands its text over only while it has the cursor, and one box has that at a time.
    static std::string typed;
    std::string value = *field.text;
    const bool edited = widget::text_field(std::string(field.label).c_str(), value, widget::free_width(),
                                           ImGuiInputTextFlags_AutoSelectAll);
    if (edited || ImGui::IsItemActivated()) typed = value;
    if (ImGui::IsItemDeactivatedAfterEdit() && typed != *field.text)
        ui.run("{}{}", field.command, as_word(typed));
}

/// A label, and a box for each of its numbers. A typed one counts when it is entered or left.
void draw_report_field(const UiContext& ui, const Report::Field& field) {
    constexpr int most_in_a_line = 3;
    widget::push_id(field.command);
    if (!field.names.empty()) widget::reserve({1, widget::em(0.7F)});
    ImGui::AlignTextToFramePadding();
    widget::text(field.label, palette::dim);
    ImGui::SameLine(widget::em(4));
    const float width = widget::column_width(most_in_a_line);
    if (field.text) draw_text_box(ui, field);
    if (field.is_color) {
        vec3 color(field.values[0], field.values[1], field.values[2]);
        ImGui::SetNextItemWidth(widget::free_width());
        if (ImGui::ColorEdit3("##color", &color.x,
                              ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoTooltip))
            ui.run("{}{}", field.command, as_word(glm::clamp(color, 0.0F, 1.0F)));
    }
    for (std::size_t i = 0; i < field.values.size() && !field.is_color; ++i) {
        if (i > 0) ImGui::SameLine();
        if (i < field.names.size()) {
            const SmallText small_print;
            widget::draw_text(*ImGui::GetWindowDrawList(), widget::cursor() - vec2(0, widget::em(1.15F)),
                              field.names[i], palette::dim, width);
        }
        ImGui::PushID(static_cast<int>(i));
        // What has been typed is kept here, since the box hands it over only while it has the cursor.
        const ImGuiID typed = ImGui::GetID("typed");
        float value = std::abs(field.values[i]) < 0.0005F ? 0 : field.values[i];
        ImGui::SetNextItemWidth(width);
        if (ImGui::InputFloat("##value", &value, 0, 0, value == std::round(value) ? "%.0f" : "%.3f"))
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

}  // namespace

void draw_report(const UiContext& ui, const Report& report) {
    draw_tool_buttons(ui, report.tools);
    const float plot_width = widget::column_width(std::max(1, static_cast<int>(report.plots.size())));
    for (const Report::Plot& plot : report.plots) {
        if (&plot != report.plots.data()) ImGui::SameLine();
        draw_plot(plot, plot_width);
    }
    if (!report.lines.empty()) draw_report_lines(report.lines);
    for (const Report::Form& form : report.forms) {
        widget::push_id(form.title);
        if (widget::fold(form.title, form.open_at_first)) {
            if (!form.lines.empty()) draw_report_lines(form.lines);
            for (const Report::Field& field : form.fields) draw_report_field(ui, field);
            form.columns > 0 ? draw_button_grid(ui, form) : draw_report_buttons(ui, form.buttons);
            ImGui::Spacing();
        }
        ImGui::PopID();
    }
    draw_report_buttons(ui, report.buttons);
    for (const Report::Table& table : report.tables) draw_report_table(ui, table);
}

}  // namespace diorama
