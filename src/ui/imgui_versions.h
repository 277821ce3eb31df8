// Hides the differences between versions of Dear ImGui. Tested with 1.86 and 1.92.
#pragma once

#include <cstdint>

#include <imgui.h>

#include "ui/input_event.h"

namespace diorama::any_imgui {

/// Whether fonts load glyphs on demand. If not, a font has only the glyphs that its atlas was built with.
inline constexpr bool loads_letters_on_demand = IMGUI_VERSION_NUM >= 19200;

/// Configures Dear ImGui so that a frame sees all the input that was set since the previous frame.
void set_up_input();
void set_key(ImGuiKey key, bool down);
void set_modifiers(Modifiers modifiers);
void set_button(int button, bool down);
void set_pointer(vec2 position);
void turn_wheel(vec2 notches);

/// Installs the clipboard callbacks. Pass generic lambdas, since the first argument's type varies.
template <typename Read, typename Write>
void set_clipboard(Read read, Write write) {
#if IMGUI_VERSION_NUM >= 19110
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = read;
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = write;
#else
    ImGui::GetIO().GetClipboardTextFn = read;
    ImGui::GetIO().SetClipboardTextFn = write;
#endif
}

/// Uploads the font atlas. Call after the fonts have changed.
void upload_fonts();
/// Pushes a font, at the size that it was added with.
void push_font(ImFont* font);

/// Strokes the draw list's current path as an open polyline, and clears the path.
void stroke_path(ImDrawList& list, ImU32 color, float thickness);
ImTextureID texture_id(std::uint32_t gl_name);

}  // namespace diorama::any_imgui
