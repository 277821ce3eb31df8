#include "ui/imgui_versions.h"

#include <imgui_impl_opengl3.h>

namespace diorama::any_imgui {

#if IMGUI_VERSION_NUM >= 18900

void set_up_input() {
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
}

void set_key(ImGuiKey key, bool down) {
    ImGui::GetIO().AddKeyEvent(key, down);
}

void set_modifiers(Modifiers modifiers) {
    set_key(ImGuiMod_Ctrl, modifiers.ctrl);
    set_key(ImGuiMod_Shift, modifiers.shift);
    set_key(ImGuiMod_Alt, modifiers.alt);
}

void set_button(int button, bool down) {
    ImGui::GetIO().AddMouseButtonEvent(button, down);
}

void set_pointer(vec2 position) {
    ImGui::GetIO().AddMousePosEvent(position.x, position.y);
}

void turn_wheel(vec2 notches) {
    ImGui::GetIO().AddMouseWheelEvent(notches.x, notches.y);
}

#else

void set_up_input() {
    for (ImGuiKey key = 0; key < ImGuiKey_COUNT; ++key) ImGui::GetIO().KeyMap[key] = key;
}

void set_key(ImGuiKey key, bool down) {
    ImGui::GetIO().KeysDown[key] = down;
}

void set_modifiers(Modifiers modifiers) {
    ImGuiIO& io = ImGui::GetIO();
    io.KeyCtrl = modifiers.ctrl;
    io.KeyShift = modifiers.shift;
    io.KeyAlt = modifiers.alt;
}

void set_button(int button, bool down) {
    ImGui::GetIO().MouseDown[button] = down;
}

void set_pointer(vec2 position) {
    ImGui::GetIO().MousePos = {position.x, position.y};
}

void turn_wheel(vec2 notches) {
    ImGui::GetIO().MouseWheelH += notches.x;
    ImGui::GetIO().MouseWheel += notches.y;
}

#endif

#if IMGUI_VERSION_NUM >= 19200

void upload_fonts() {}  // The back end keeps the atlas up to date by itself.

void push_font(ImFont* font) {
    ImGui::PushFont(font, font->LegacySize);
}

#else

void upload_fonts() {
    // The texture alone: this back end remembers the sizes of its buffers, and never fills new ones.
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
}

void push_font(ImFont* font) {
    ImGui::PushFont(font);
}

#endif

void stroke_path(ImDrawList& list, ImU32 color, float thickness) {
#if IMGUI_VERSION_NUM >= 19280
    list.PathStroke(color, thickness);
#else
    list.PathStroke(color, ImDrawFlags_None, thickness);
#endif
}

ImTextureID texture_id(std::uint32_t gl_name) {
    // Once a pointer, now a number: only this kind of cast does for both.
    return ImTextureID(std::uintptr_t{gl_name});
}

}  // namespace diorama::any_imgui
