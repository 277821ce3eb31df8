#include "ui/report_table.h"

#include <algorithm>

#include "ui/widgets.h"

namespace diorama {
namespace {

constexpr std::size_t most_table_rows = 8;

/// Reads upward from `foot`.
void draw_upright_text(ImDrawList& list, vec2 foot, std::string_view text, ImU32 color) {
    // Laid out at the left edge, since letters that start past the right one are dropped.
    const vec2 start(std::floor(ImGui::GetWindowPos().x), std::floor(list.GetClipRectMin().y));
    const int first = list.VtxBuffer.Size;
    widget::draw_text(list, start, text, color);
    for (int i = first; i < list.VtxBuffer.Size; ++i) {
        const vec2 from_start = widget::from_im(list.VtxBuffer[i].pos) - start;
        list.VtxBuffer[i].pos = widget::im(glm::floor(foot) + vec2(from_start.y, -from_start.x));
    }
}

void draw_table_header(const Report::Table& table, float label_width, float column_width) {
    const SmallText small_print;
    float longest = 0;
    for (const Report::Column& column : table.columns)
        longest = std::max(longest, widget::size_of(column.title).x);
    const bool upright = longest > column_width;
    const float height = upright ? longest : widget::em();
    ImGui::Dummy({label_width, height});
    for (const Report::Column& column : table.columns) {
        ImGui::SameLine(0, 0);
        const vec2 at = widget::cursor();
        ImGui::Dummy({column_width, height});
        widget::tooltip(column.help);
        ImDrawList& list = *ImGui::GetWindowDrawList();
        if (upright) {
            draw_upright_text(list, at + vec2((column_width - widget::em()) / 2, height), column.title,
                              palette::dim);
        } else {
            const float indent = column_width - widget::size_of(column.title).x;
            widget::draw_text(list, at + vec2(indent, 0), column.title, palette::dim);
        }
    }
}

void draw_table_cell(const Area& area, const Report::Cell& cell) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 color = widget::color_of(cell.severity);
    const float radius = widget::em(0.27F);
    if (cell.answer == true) {
        list.AddCircleFilled(widget::im(area.center()), radius, color);
    } else if (cell.answer) {
        list.AddCircle(widget::im(area.center()), radius,
                       cell.severity == Report::Severity::bad ? color : palette::hovered, 0,
                       widget::em(0.1F));
    } else if (!cell.text.empty()) {
        const vec2 size = widget::size_of(cell.text);
        widget::draw_text(list, {area.max().x - size.x, area.center().y - size.y / 2}, cell.text, color);
    }
}

}  // namespace

void draw_report_table(const UiContext& ui, const Report::Table& table) {
    if (!widget::fold(table.title, true) || table.rows.empty()) return;
    const bool has_text = !table.columns.empty() && !table.rows.front().cells.front().text.empty();
    const float column_width = std::floor(widget::em(has_text ? 3.1F : 1.05F));
    const bool scrolls = table.rows.size() > most_table_rows;
    const float label_width = widget::free_width() - column_width * static_cast<float>(table.columns.size()) -
                              (scrolls ? ImGui::GetStyle().ScrollbarSize : 0);
    draw_table_header(table, label_width, column_width);

    const float row_height = widget::row_height();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    const auto shown = static_cast<float>(std::min(table.rows.size(), most_table_rows));
    ImGui::BeginChild(ImGui::GetID(table.title.data(), table.title.data() + table.title.size()),
                      {0, std::ceil(shown * row_height)}, false,
                      scrolls ? 0 : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(table.rows.size()), row_height);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const Report::Row& row = table.rows[static_cast<std::size_t>(i)];
            Area cell{widget::cursor() + vec2(label_width, 0), {column_width, row_height}};
            ImGui::PushID(i);
            const bool clicked =
                widget::list_row(row.head.label, row.head.selected, palette::text, 0, label_width);
            ImGui::PopID();
            if (clicked && !row.head.command.empty()) ui.run("{}", row.head.command);
            if (widget::size_of(row.head.label).x > label_width - widget::em(0.35F))
                widget::tooltip(row.head.label);
            for (const Report::Cell& content : row.cells) {
                draw_table_cell(cell, content);
                cell.min.x += column_width;
            }
        }
    }
    ImGui::EndChild();
    ImGui::PopStyleVar();
    ImGui::Spacing();
}

}  // namespace diorama
