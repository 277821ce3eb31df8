// All that differs between the versions of Dear ImGui. 1.86 and 1.92 are the ones that have been run.
#pragma once

#include <cstdint>

#include <imgui.h>

#include "ui/input_event.h"

namespace diorama::any_imgui {

/// Otherwise a font holds only the letters that it was built with.
inline constexpr bool loads_letters_on_demand = IMGUI_VERSION_NUM >= 19200;

/// Input that is set between two frames is all seen by the second.
void set_up_input();
void set_key(ImGuiKey key, bool down);
void set_modifiers(Modifiers modifiers);
void set_button(int button, bool down);
void set_pointer(vec2 position);
void turn_wheel(vec2 notches);

/// The type of the first argument differs, so these are to be lambdas that take any pointer there.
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

/// After the fonts have changed.
void upload_fonts();
/// At the size that it was added with.
void push_font(ImFont* font);

/// Draws the list's path as an open line, and ends it.
void stroke_path(ImDrawList& list, ImU32 color, float thickness);
ImTextureID texture_id(std::uint32_t gl_name);

}  // namespace diorama::any_imgui
