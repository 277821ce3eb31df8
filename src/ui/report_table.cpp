#include "ui/report_table.h"

#include <algorithm>
#include <numeric>

#include "ui/widgets.h"

namespace diorama {
namespace {

constexpr std::size_t most_table_rows = 9;

/// Each column is as wide as its heading or its widest cell.
std::vector<float> column_widths(const Report::Table& table) {
    std::vector<float> widths;
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        float width = widget::size_of(table.columns[i].title).x;
        for (const Report::Row& row : table.rows)
            width = std::max(width, widget::size_of(row.cells[i].text).x);
        widths.push_back(std::ceil(width) + widget::em(0.6F));
    }
    return widths;
}

void draw_table_cell(const Area& area, std::string_view text, ImU32 color) {
    const vec2 size = widget::size_of(text);
    widget::draw_text(*ImGui::GetWindowDrawList(), {area.max().x - size.x, area.center().y - size.y / 2},
                      text, color);
}

void draw_table_header(const Report::Table& table, float label_width, std::span<const float> widths) {
    const Area corner = widget::reserve({label_width, widget::em()});
    widget::draw_text(*ImGui::GetWindowDrawList(), corner.min + vec2(widget::em(0.35F), 0), table.subject,
                      palette::accent, label_width - widget::em(0.35F));
    for (std::size_t i = 0; i < widths.size(); ++i) {
        ImGui::SameLine(0, 0);
        draw_table_cell(widget::reserve({widths[i], widget::em()}), table.columns[i].title, palette::dim);
        name_control(table.columns[i].title);
        widget::tooltip(table.columns[i].help);
    }
}

}  // namespace

void draw_legend_swatch(vec3 color, Hatch hatch) {
    const Area area = widget::reserve({widget::em(1.75F), widget::em()});
    ImGui::SameLine();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(widget::im(area.min), widget::im(area.max()), ImColor(color.r, color.g, color.b));
    list.PushClipRect(widget::im(area.min), widget::im(area.max()), true);
    const float height = area.size.y;
    for (int i = -1; i < 4; ++i) {
        const vec2 top = area.min + vec2(0.6F * height * static_cast<float>(i), 0);
        if (hatch == Hatch::dark_stripes)
            list.AddLine(widget::im(top), widget::im(top + height), IM_COL32(0, 0, 0, 170), height / 8);
        if (hatch != Hatch::light_dots) continue;
        for (const vec2 at : {vec2(0.25F, 0.28F), vec2(0.55F, 0.72F)})
            list.AddCircleFilled(widget::im(top + at * height), height / 8, IM_COL32_WHITE);
    }
    list.PopClipRect();
    list.AddRect(widget::im(area.min), widget::im(area.max()), palette::dim);
}

void draw_report_table(const UiContext& ui, const Report::Table& table) {
    if (!widget::fold(table.title, true) || (table.rows.empty() && table.height == 0)) return;
    const SmallText small_print;
    const std::vector<float> widths = column_widths(table);
    const std::size_t height = table.height > 0 ? table.height : std::min(table.rows.size(), most_table_rows);
    const bool scrolls = table.rows.size() > height;
    const float label_width =
        std::max(widget::em(), widget::free_width() - std::accumulate(widths.begin(), widths.end(), 0.0F) -
                                   (scrolls ? ImGui::GetStyle().ScrollbarSize : 0));
    draw_table_header(table, label_width, widths);

    const float row_height = widget::row_height();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    const auto shown = static_cast<float>(height);
    ImGui::BeginChild(ImGui::GetID(table.title.data(), table.title.data() + table.title.size()),
                      {0, std::ceil(shown * row_height)}, false,
                      scrolls ? 0 : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(table.rows.size()), row_height);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const Report::Row& row = table.rows[static_cast<std::size_t>(i)];
            Area cell{widget::cursor() + vec2(label_width, 0), {0, row_height}};
            ImGui::PushID(i);
            const bool clicked =
                widget::list_row(row.head.label, row.head.selected, palette::text, 0, label_width);
            ImGui::PopID();
            if (clicked && !row.head.command.empty()) ui.run("{}", row.head.command);
            const bool is_cut = widget::size_of(row.head.label).x > label_width - widget::em(0.35F);
            widget::tooltip(is_cut && row.head.help.empty() ? row.head.label : row.head.help);
            for (std::size_t column = 0; column < widths.size(); ++column) {
                cell = {{cell.max().x, cell.min.y}, {widths[column], row_height}};
                draw_table_cell(cell, row.cells[column].text, widget::color_of(row.cells[column].severity));
            }
        }
    }
    ImGui::EndChild();
    ImGui::PopStyleVar();
    ImGui::Spacing();
}

}  // namespace diorama
