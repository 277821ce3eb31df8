// The interface's own small widgets. Unlike Dear ImGui's, they take any text as text: `%` and `##` in it
// mean nothing, and the font is given its letters.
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
/// A length in lines of text, so that it follows the screen's scale.
float em(float count = 1);
/// Of a line of a list.
float row_height();
/// Where the next item goes, in the window.
vec2 cursor();
vec2 size_of(std::string_view text, float wrap_width = -1);
float free_width();
/// The width of each of `count` items that fill a line.
float column_width(int count);
/// Stays on the line of the last item if this much more fits on it.
void same_line_if_fits(float width);
ImU32 color_of(Report::Severity severity);

/// Takes room for a drawing.
Area reserve(vec2 size);
/// As `ImGui::PushID`. Items are told apart by their labels, so one whose label is a name needs an id around
/// it.
void push_id(std::string_view text);

/// An item with no look of its own. `id` is also its name among the window's controls.
struct Spot {
    Area area;
    bool clicked = false;
    bool hovered = false;
};
Spot claim(std::string_view id, vec2 size);
void draw_button_face(const Spot& spot, bool selected);

/// Wrapped at the edge.
void text(std::string_view text, ImU32 color = palette::text);
void heading(std::string_view text);
/// On one line, cut short with an ellipsis where it is wider than `width`.
void draw_text(ImDrawList& list, vec2 at, std::string_view text, ImU32 color, float width = 1e9F);
/// For the last item.
void tooltip(std::string_view text);

float button_width(std::string_view label);
/// A width of 0 fits the label.
bool button(std::string_view label, bool selected = false, float width = 0);
struct CommandButton {
    std::string label;
    std::string command;
    std::string_view help;
    bool selected = false;
};
/// Buttons of equal width that each run a command.
void button_grid(const UiContext& ui, int columns, const std::vector<CommandButton>& buttons);
/// A line of a list. Its label starts `indent` from the left.
bool list_row(std::string_view label, bool selected, ImU32 color = palette::text, float indent = 0,
              float width = 0);
/// A heading that opens and closes; true while it is open.
bool fold(std::string_view label, bool open_at_first);
/// Each gives true when it is clicked.
bool toggle(bool on);
bool tab(std::string_view label, bool selected, float width);
void draw_toggle(ImDrawList& list, vec2 at, bool on);
/// Filled from the left.
void draw_bar(const Area& area, float fraction, ImU32 color);
/// Pointing right, or down when open.
void draw_chevron(ImDrawList& list, vec2 center, bool open);

/// Gives true when it is edited, or with `ImGuiInputTextFlags_EnterReturnsTrue` when it is entered.
bool text_field(const char* hint, std::string& value, float width, ImGuiInputTextFlags flags = 0,
                ImGuiInputTextCallback callback = nullptr, void* user_data = nullptr);
/// Whether `text` holds `wanted`, in either case of the letters A to Z.
bool matches(std::string_view text, std::string_view wanted);
/// `some_name` as `Some name`.
std::string as_label(std::string_view name);

vec2 key_cap_size(std::string_view key);
void draw_key_cap(ImDrawList& list, vec2 at, std::string_view key);
/// A key on the left, and what it does on the right.
void key_row(std::string_view key, std::string_view help, float key_column);

/// A fixed window with no title. `ImGui::End` follows, whatever happens.
void begin_area(const char* id, const Area& area, ImGuiWindowFlags flags = 0);
/// A fixed window with a title and a Close button. Gives true when that button is clicked.
bool begin_dialog(const char* title, const Area& area);

}  // namespace diorama::widget
