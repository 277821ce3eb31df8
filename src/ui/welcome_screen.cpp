#include "ui/welcome_screen.h"

#include "ui/widgets.h"

namespace diorama {
namespace {

void draw_wrapped(vec2 at, std::string_view text, ImU32 color, float width) {
    ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), ImGui::GetFontSize(), widget::im(glm::floor(at)),
                                        color, text.data(), text.data() + text.size(), width);
}

void choose(const UiContext& ui, std::string_view command) {
    ui.run("show welcome off");
    ui.run("{}", command);
}

void draw_ways_in(const UiContext& ui) {
    const std::array<widget::CommandButton, 3> ways{
        {{"Take the tour", "tour on", "See all four modes in two minutes.", true},
         {"Draw a new room", "new_room", "Draw walls to size, then furnish them."},
         {"Open a file…", "browse open", "Your own level: glTF, FBX, OBJ and more."}}};
    const vec2 size(widget::column_width(ways.size()), widget::em(4.6F));
    const float inset = widget::em(0.7F);
    for (const widget::CommandButton& way : ways) {
        if (&way != ways.data()) ImGui::SameLine();
        const widget::Spot spot = widget::claim(way.label, size);
        if (spot.clicked) choose(ui, way.command);
        widget::draw_button_face(spot, way.selected);
        {
            const BoldText bold;
            widget::draw_text(*ImGui::GetWindowDrawList(), spot.area.min + inset, way.label, palette::text,
                              size.x - 2 * inset);
        }
        const SmallText small_print;
        draw_wrapped(spot.area.min + inset + vec2(0, widget::em(1.5F)), way.help,
                     way.selected ? palette::text : palette::dim, size.x - 2 * inset);
    }
}

void draw_levels(const UiContext& ui) {
    constexpr float picture_aspect = 1.6F;
    const SmallText small_print;
    const float width = widget::column_width(built_in_levels.size());
    const float rim = widget::em(0.3F);
    const vec2 picture(width - 2 * rim, std::floor((width - 2 * rim) / picture_aspect));
    for (std::size_t i = 0; i < built_in_levels.size(); ++i) {
        if (i > 0) ImGui::SameLine();
        const BuiltInLevel& level = built_in_levels.at(i);
        const widget::Spot spot = widget::claim(level.label, {width, picture.y + widget::em(3.1F)});
        if (spot.clicked) {
            ui.run("observer off");
            choose(ui, level.command);
        }
        widget::draw_button_face(spot, false);
        const vec2 corner = spot.area.min + rim;
        if (const std::uint32_t texture = ui.window.level_pictures.at(i); texture != 0) {
            ImGui::GetWindowDrawList()->AddImage(any_imgui::texture_id(texture), widget::im(corner),
                                                 widget::im(corner + picture));
        }
        draw_wrapped(corner + vec2(rim, picture.y + rim), level.label, palette::text, picture.x - 2 * rim);
    }
}

}  // namespace

void draw_welcome(const UiContext& ui) {
    if (widget::begin_dialog("Welcome to Diorama", ui.window.layout.welcome())) ui.run("show welcome off");
    ImGui::BeginChild("choices");
    widget::text(
        "A sandbox for screen visibility, a follow camera, furniture placement and portals. Switch them "
        "on in the panel, tune them while you play, and lift the code into your game.",
        palette::dim);
    ImGui::Spacing();
    draw_ways_in(ui);
    widget::heading("Or start in a built-in level");
    draw_levels(ui);
    widget::text("Or just start walking. The Level tab brings this screen back.", palette::dim);
    ImGui::EndChild();
    ImGui::End();
}

}  // namespace diorama
