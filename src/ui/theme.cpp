#include "ui/theme.h"

#include <initializer_list>

namespace diorama {

void apply_theme(float scale) {
    ImGuiStyle style;
    style.WindowPadding = {12, 12};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 6};
    style.IndentSpacing = 14;
    style.ScrollbarSize = 10;
    style.GrabMinSize = 24;
    style.WindowRounding = style.PopupRounding = 8;
    style.FrameRounding = style.ChildRounding = style.ScrollbarRounding = 5;
    style.GrabRounding = 3;
    style.WindowBorderSize = 0;
    style.ScaleAllSizes(scale);

    const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> roles) {
        for (const ImGuiCol role : roles) style.Colors[role] = ImGui::ColorConvertU32ToFloat4(color);
    };
    paint(palette::ground, {ImGuiCol_WindowBg});
    paint(palette::sunken, {ImGuiCol_PopupBg});
    paint(0, {ImGuiCol_ScrollbarBg, ImGuiCol_ChildBg});
    paint(palette::text, {ImGuiCol_Text});
    paint(palette::dim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    paint(palette::control, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_Border});
    paint(palette::hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                             ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab, ImGuiCol_ScrollbarGrabHovered});
    paint(palette::selected, {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive});
    paint(palette::selected_hovered, {ImGuiCol_TextSelectedBg, ImGuiCol_SliderGrab});
    paint(palette::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram});
    ImGui::GetStyle() = style;
}

}  // namespace diorama
