// Small custom widgets. Unlike Dear ImGui's, they show any text literally: `%` and `##` have no special
// meaning, and missing glyphs are loaded.
#pragma once

#include "ui/imgui_layer.h"
#include "ui/imgui_versions.h"
#include "ui/theme.h"
#include "ui/window_state.h"

namespace diorama::widget {

inline ImVec2 im(vec2 value) {
    return {value.x, value.y};
}
inline vec2 from_im(ImVec2 value) {
    return {value.x, value.y};
}
/// `count` times the font size, in pixels. Use it for lengths that must follow the UI scale.
float em(float count = 1);
/// The height of a `list_row`.
float row_height();
/// The position of the next item, in pixels from the top left of the window.
vec2 cursor();
vec2 size_of(std::string_view text, float wrap_width = -1);
float free_width();
/// The width of each of `count` equal items that fill a line.
float column_width(int count);
/// Calls `ImGui::SameLine` if an item of this width fits after the last one.
void same_line_if_fits(float width);
ImU32 color_of(Report::Severity severity);

/// Reserves space in the layout for custom drawing.
Area reserve(vec2 size);
/// Like `ImGui::PushID`, for any text. Labels serve as ids, so use this around items whose labels may repeat.
void push_id(std::string_view text);

/// The rectangle and mouse state of an invisible button.
struct Spot {
    Area area;
    bool clicked = false;
    bool hovered = false;
};
/// Adds an invisible button, for the caller to draw. `id` is also its name in `WindowState::controls`.
Spot claim(std::string_view id, vec2 size);
void draw_button_face(const Spot& spot, bool selected);

/// Adds text that wraps at the right edge.
void text(std::string_view text, ImU32 color = palette::text);
void heading(std::string_view text);
/// Draws one line of text, shortened with an ellipsis if it is wider than `width`.
void draw_text(ImDrawList& list, vec2 at, std::string_view text, ImU32 color, float width = 1e9F);
/// Shows a tooltip while the last item is hovered.
void tooltip(std::string_view text);

float button_width(std::string_view label);
/// Returns true when clicked. With a width of 0, the button fits its label.
bool button(std::string_view label, bool selected = false, float width = 0);
struct CommandButton {
    std::string label;
    std::string command;
    std::string_view help;
    bool selected = false;
};
/// Buttons of equal width that each run a command.
void button_grid(const UiContext& ui, int columns, const std::vector<CommandButton>& buttons);
/// A selectable row of a list, with its label indented by `indent`. Returns true when clicked.
bool list_row(std::string_view label, bool selected, ImU32 color = palette::text, float indent = 0,
              float width = 0);
/// A collapsible heading. Returns true while it is open.
bool fold(std::string_view label, bool open_at_first);
/// An on/off switch. Returns true when clicked.
bool toggle(bool on);
/// One tab of a tab bar. Returns true when clicked.
bool tab(std::string_view label, bool selected, float width);
void draw_toggle(ImDrawList& list, vec2 at, bool on);
/// Draws a progress bar, filled from the left.
void draw_bar(const Area& area, float fraction, ImU32 color);
/// Draws a chevron that points right, or down if `open`.
void draw_chevron(ImDrawList& list, vec2 center, bool open);

/// Returns true on each edit, or only on Enter with `ImGuiInputTextFlags_EnterReturnsTrue`.
bool text_field(const char* hint, std::string& value, float width, ImGuiInputTextFlags flags = 0,
                ImGuiInputTextCallback callback = nullptr, void* user_data = nullptr);
/// Whether `text` contains `wanted`, ignoring ASCII case.
bool matches(std::string_view text, std::string_view wanted);
/// Turns `some_name` into `Some name`.
std::string as_label(std::string_view name);

vec2 key_cap_size(std::string_view key);
void draw_key_cap(ImDrawList& list, vec2 at, std::string_view key);
/// Adds a row with a key cap on the left and its description on the right.
void key_row(std::string_view key, std::string_view help, float key_column);

/// Begins a fixed window with no title. Always call `ImGui::End` afterwards.
void begin_area(const char* id, const Area& area, ImGuiWindowFlags flags = 0);
/// Call this inside a popup or a drop-down list.
void close_popup_on_escape();
/// Begins a dark strip for one row of controls, such as the toolbar. Always call `ImGui::End` afterwards.
void begin_bar(const char* id, const Area& area);
/// Like `begin_area`, with a title and a Close button. Returns true when Close is clicked.
bool begin_dialog(const char* title, const Area& area);

}  // namespace diorama::widget
