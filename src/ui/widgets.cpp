#include "ui/widgets.h"

#include <algorithm>
#include <cassert>

#include <imgui_stdlib.h>

#include "ui/key_names.h"

namespace diorama::widget {
namespace {

void fill(const Area& area, ImU32 color) {
    ImGui::GetWindowDrawList()->AddRectFilled(im(area.min), im(area.max()), ImGui::GetColorU32(color),
                                              ImGui::GetStyle().FrameRounding);
}

void draw_centered(const Area& area, std::string_view label, ImU32 color) {
    const vec2 size = glm::min(size_of(label), area.size);
    draw_text(*ImGui::GetWindowDrawList(), area.center() - size * 0.5F, label, color, area.size.x);
}

vec2 toggle_size() {
    return {em(1.75F), em()};
}

}  // namespace

float em(float count) {
    return std::round(ImGui::GetFontSize() * count);
}

float row_height() {
    return em(1.35F);
}

vec2 cursor() {
    return from_im(ImGui::GetCursorScreenPos());
}

Area reserve(vec2 size) {
    const Area area{cursor(), size};
    ImGui::Dummy(im(size));
    return area;
}

void push_id(std::string_view text) {
    // Dear ImGui's own hash forgets all that comes before `###`.
    ImGui::PushID(static_cast<int>(std::hash<std::string_view>()(text)));
}

Spot claim(std::string_view id, vec2 size) {
    const vec2 at = cursor();
    push_id(id);
    const bool clicked = ImGui::InvisibleButton("spot", im(glm::max(size, 1.0F)));
    name_control(id);
    ImGui::PopID();
    return {{at, size}, clicked, ImGui::IsItemHovered()};
}

void draw_button_face(const Spot& spot, bool selected) {
    if (selected) {
        fill(spot.area, spot.hovered ? palette::selected_hovered : palette::selected);
    } else {
        fill(spot.area, spot.hovered ? palette::hovered : palette::control);
    }
}

vec2 size_of(std::string_view text, float wrap_width) {
    if (text.empty()) return {0, em()};
    need_letters(text);
    return from_im(ImGui::CalcTextSize(text.data(), text.data() + text.size(), false, wrap_width));
}

float free_width() {
    return ImGui::GetContentRegionAvail().x;
}

float column_width(int count) {
    assert(count > 0);
    const auto items = static_cast<float>(count);
    return std::floor((free_width() - (items - 1) * ImGui::GetStyle().ItemSpacing.x) / items);
}

void same_line_if_fits(float width) {
    const float edge = ImGui::GetCursorScreenPos().x + free_width();
    if (ImGui::GetItemRectMax().x + ImGui::GetStyle().ItemSpacing.x + width <= edge) ImGui::SameLine();
}

ImU32 color_of(Report::Severity severity) {
    if (severity == Report::Severity::plain) return palette::text;
    return severity == Report::Severity::good ? palette::good : palette::bad;
}

void text(std::string_view text, ImU32 color) {
    if (text.empty()) text = " ";
    need_letters(text);
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::PushTextWrapPos(0);
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void heading(std::string_view text) {
    ImGui::Spacing();
    const BoldText bold;
    widget::text(text);
}

void draw_text(ImDrawList& list, vec2 at, std::string_view text, ImU32 color, float width) {
    constexpr std::size_t longest_line = 300;
    constexpr std::size_t longest_ending = 12;
    const auto letter_start = [&](std::size_t index) {
        while (index > 0 && index < text.size() && (static_cast<unsigned char>(text[index]) & 0xC0U) == 0x80U)
            --index;
        return index;
    };
    // Exported names often differ only at their ends, so a name loses its middle.
    const bool is_name = text.size() > 2 * longest_ending && text.find(' ') == std::string_view::npos;
    const std::string_view ending = is_name ? text.substr(letter_start(text.size() - longest_ending)) : "";
    std::string shown(text.substr(0, letter_start(longest_line)));
    for (std::size_t kept = shown.size() - ending.size(); size_of(shown).x > width && kept > 0;) {
        kept = letter_start(kept - 1);
        shown = fmt::format("{}…{}", text.substr(0, kept), ending);
    }
    list.AddText(im(glm::floor(at)), ImGui::GetColorU32(color), shown.c_str());
}

void tooltip(std::string_view text) {
    if (text.empty() || !ImGui::IsItemHovered() || ImGui::IsItemActive()) return;
    // The control that was clicked last has no tooltip, which would cover what the click has just done.
    const Area item{from_im(ImGui::GetItemRectMin()), from_im(ImGui::GetItemRectSize())};
    if (item.contains(from_im(ImGui::GetIO().MouseClickedPos[0]))) return;
    // Beside the panel, where it covers no control; and the lower the item, the more of it lies above.
    const float y = ImGui::GetItemRectMin().y;
    const float x = ImGui::GetWindowPos().x + ImGui::GetWindowWidth() + em(1.25F);
    const vec2 display = from_im(ImGui::GetIO().DisplaySize);
    if (ImGui::GetWindowPos().x < em(2) && ImGui::GetWindowHeight() >= em(6)) {
        ImGui::SetNextWindowPos({x, y}, ImGuiCond_Always, {0, y / display.y});
    } else {
        // Outside the panel: at the pointer, toward the middle of the window.
        const bool above = y > display.y / 2;
        const float pointer = ImGui::GetIO().MousePos.x;
        const bool in_a_bar = ImGui::GetWindowHeight() < em(6);
        const float top = in_a_bar ? ImGui::GetWindowPos().y : y;
        ImGui::SetNextWindowPos({pointer, above ? top - em(0.6F) : ImGui::GetItemRectMax().y + em(0.6F)},
                                ImGuiCond_Always, {pointer / display.x, above ? 1.0F : 0.0F});
    }
    ImGui::BeginTooltip();
    const float width = em(20);
    const vec2 size = size_of(text, width);
    ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), ImGui::GetFontSize(), ImGui::GetCursorScreenPos(),
                                        palette::text, text.data(), text.data() + text.size(), width);
    ImGui::Dummy(im(size));
    ImGui::EndTooltip();
}

float button_width(std::string_view label) {
    return size_of(label).x + 2 * ImGui::GetStyle().FramePadding.x;
}

bool button(std::string_view label, bool selected, float width) {
    if (width <= 0) width = std::min(button_width(label), free_width());
    const Spot spot = claim(label, {width, ImGui::GetFrameHeight()});
    draw_button_face(spot, selected);
    draw_centered(spot.area, label, palette::text);
    return spot.clicked;
}

void button_grid(const UiContext& ui, int columns, const std::vector<CommandButton>& buttons) {
    const float width = column_width(columns);
    int count = 0;
    for (const CommandButton& each : buttons) {
        if (count++ % columns != 0) ImGui::SameLine();
        push_id(each.command);
        if (button(each.label, each.selected, width)) ui.run("{}", each.command);
        tooltip(each.help);
        ImGui::PopID();
    }
}

bool list_row(std::string_view label, bool selected, ImU32 color, float indent, float width) {
    const Spot spot = claim(label, {width > 0 ? width : free_width(), row_height()});
    if (selected || spot.hovered) fill(spot.area, selected ? palette::selected : palette::control);
    const vec2 inset(indent + em(0.35F), (spot.area.size.y - em()) / 2);
    draw_text(*ImGui::GetWindowDrawList(), spot.area.min + inset, label, color, spot.area.size.x - inset.x);
    return spot.clicked;
}

bool fold(std::string_view label, bool open_at_first) {
    const ImGuiID id = ImGui::GetID(label.data(), label.data() + label.size());
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const bool open = storage.GetBool(id, open_at_first);
    const vec2 at = cursor();
    if (list_row(label, false, palette::dim, em(0.7F))) storage.SetBool(id, !open);
    draw_chevron(*ImGui::GetWindowDrawList(), at + vec2(em(0.45F), em(0.68F)), open);
    return open;
}

void draw_chevron(ImDrawList& list, vec2 center, bool open) {
    const float reach = ImGui::GetFontSize() * 0.22F;
    for (const vec2 corner : {vec2(-0.5F, -1), vec2(0.5F, 0), vec2(-0.5F, 1)}) {
        list.PathLineTo(im(center + reach * (open ? vec2(corner.y, corner.x) : corner)));
    }
    any_imgui::stroke_path(list, palette::dim, reach * 0.42F);
}

void draw_bar(const Area& area, float fraction, ImU32 color) {
    fill(area, palette::control);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(im(area.min), im(area.min + area.size * vec2(std::clamp(fraction, 0.0F, 1.0F), 1)),
                      true);
    fill(area, color);
    list.PopClipRect();
}

void draw_toggle(ImDrawList& list, vec2 at, bool on) {
    const vec2 size = toggle_size();
    const float radius = size.y / 2;
    list.AddRectFilled(im(at), im(at + size), on ? palette::accent : IM_COL32(74, 82, 96, 255), radius);
    list.AddCircleFilled(im(at + vec2(on ? size.x - radius : radius, radius)), radius * 0.72F,
                         on ? palette::sunken : palette::dim);
}

bool toggle(bool on) {
    const Spot spot = claim("toggle", {toggle_size().x, ImGui::GetFrameHeight()});
    draw_toggle(*ImGui::GetWindowDrawList(), spot.area.center() - toggle_size() * 0.5F, on);
    return spot.clicked;
}

bool tab(std::string_view label, bool selected, float width) {
    const Spot spot = claim(label, {width, em(1.75F)});
    draw_centered(spot.area, label, selected || spot.hovered ? palette::text : palette::dim);
    const vec2 end = spot.area.max();
    ImGui::GetWindowDrawList()->AddRectFilled({spot.area.min.x, end.y - em(selected ? 0.12F : 0.06F)},
                                              im(end), selected ? palette::accent : palette::control);
    return spot.clicked;
}

bool text_field(const char* hint, std::string& value, float width, ImGuiInputTextFlags flags,
                ImGuiInputTextCallback callback, void* user_data) {
    ImGui::PushID(hint);
    ImGui::SetNextItemWidth(width);
    const bool done = ImGui::InputTextWithHint("##field", hint, &value, flags, callback, user_data);
    name_control(hint);
    ImGui::PopID();
    need_letters(value);
    return done;
}

bool matches(std::string_view text, std::string_view wanted) {
    const auto lower = [](char letter) {
        return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
    };
    const auto same = [&](char a, char b) { return lower(a) == lower(b); };
    return wanted.empty() ||
           std::search(text.begin(), text.end(), wanted.begin(), wanted.end(), same) != text.end();
}

std::string as_label(std::string_view name) {
    if (name == "fov") return "Field of view";
    std::string label(name);
    std::replace_if(
        label.begin(), label.end(), [](char letter) { return letter == '_' || letter == '.'; }, ' ');
    if (!label.empty() && label[0] >= 'a' && label[0] <= 'z') label[0] += 'A' - 'a';
    return label;
}

vec2 key_cap_size(std::string_view key) {
    return {std::max(size_of(printed_keys(key)).x + em(0.6F), em(1.25F)), em(1.25F)};
}

void draw_key_cap(ImDrawList& list, vec2 at, std::string_view key) {
    const vec2 size = key_cap_size(key);
    list.AddRectFilled(im(at), im(at + size), palette::hovered, em(0.25F));
    const std::string printed = printed_keys(key);
    draw_text(list, at + (size - size_of(printed)) * 0.5F, printed, palette::text);
}

void key_row(std::string_view key, std::string_view help, float key_column) {
    const vec2 size = key_cap_size(key);
    draw_key_cap(*ImGui::GetWindowDrawList(), cursor() - vec2(0, em(0.12F)), key);
    ImGui::Dummy({std::max(size.x, key_column), em(1.1F)});
    name_control("Key " + printed_keys(key));
    ImGui::SameLine();
    text(help, palette::dim);
}

void close_popup_on_escape() {
    if (ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
}

void begin_area(const char* id, const Area& area, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(im(area.min));
    ImGui::SetNextWindowSize(im(area.size));
    ImGui::Begin(id, nullptr,
                 flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                     ImGuiWindowFlags_NoScrollWithMouse);
}

void begin_bar(const char* id, const Area& area) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                        {em(0.75F), std::floor((area.size.y - ImGui::GetFrameHeight()) / 2)});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, palette::sunken);
    begin_area(id, area, ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(3);
}

bool begin_dialog(const char* title, const Area& area) {
    begin_area(title, area);
    const float close_at = ImGui::GetCursorPosX() + free_width() - button_width("Close");
    ImGui::AlignTextToFramePadding();
    {
        const BoldText bold;
        text(title);
    }
    ImGui::SameLine(close_at);
    return button("Close");
}

}  // namespace diorama::widget
