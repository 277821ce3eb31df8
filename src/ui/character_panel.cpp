#include "ui/character_panel.h"

#include "formats/text_file.h"
#include "ui/widgets.h"

namespace diorama {
namespace {

/// Gives the word that was chosen.
std::optional<std::string> draw_clip_list(const RiggedFigure& figure,
                                          const std::optional<std::string>& chosen, std::string& search) {
    const bool opens = ImGui::IsWindowAppearing();
    if (opens) {
        search.clear();
        ImGui::SetKeyboardFocusHere();
    }
    widget::text_field("Search the clips", search, widget::free_width());
    std::optional<std::string> word;
    ImGui::BeginChild("rows");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    const auto row = [&](std::string_view label, const std::string& its_word, bool selected, ImU32 color) {
        if (!widget::matches(label, search)) return;
        widget::push_id(its_word);
        if (widget::list_row(label, selected, color)) word = its_word;
        if (selected && opens) ImGui::SetScrollHereY();
        ImGui::PopID();
    };
    row("By its name", "auto", !chosen, palette::dim);
    row("None of its own", "none", chosen == "", palette::dim);
    for (const Clip& clip : figure.source().rig.clips)
        row(clip.name, clip.name, chosen == clip.name, palette::text);
    ImGui::PopStyleVar();
    ImGui::EndChild();
    if (word) ImGui::CloseCurrentPopup();
    widget::close_popup_on_escape();
    return word;
}

void draw_clip_choice(const UiContext& ui, const RiggedFigure& figure, std::size_t role,
                      std::string& search) {
    const std::string_view name = clip_role_names[role];
    const std::optional<std::string>& chosen = ui.simulation.stage().character.clips[role];
    const Clip* playing = figure.clip_for(static_cast<ClipRole>(role));
    ImGui::AlignTextToFramePadding();
    widget::text(widget::as_label(name), chosen ? palette::accent : palette::dim);
    ImGui::SameLine(widget::em(4));
    widget::push_id(name);
    const float width = widget::free_width();
    const vec2 corner = widget::cursor() + vec2(0, ImGui::GetFrameHeight());
    if (widget::button(playing ? playing->name : "None", false, width)) ImGui::OpenPopup("clips");
    const float height = widget::em(18);
    ImGui::SetNextWindowSize({width, height});
    ImGui::SetNextWindowPos(
        {corner.x, std::max(std::min(corner.y, ImGui::GetIO().DisplaySize.y - height), 0.0F)});
    if (ImGui::BeginPopup("clips")) {
        if (const auto word = draw_clip_list(figure, chosen, search))
            ui.run("character {}={}", name, as_word(*word));
        ImGui::EndPopup();
    }
    ImGui::PopID();
}

}  // namespace

void draw_character_panel(const UiContext& ui, std::string& clip_search) {
    const CharacterChoice& choice = ui.simulation.stage().character;
    const HeroLook& look = ui.simulation.hero().look();
    // A new file opens the fold, which has an id of its own for each.
    widget::push_id(path_text(choice.file));
    const bool is_open = widget::fold("Character model", !choice.file.empty());
    ImGui::PopID();
    if (!is_open) return;
    widget::text(choice.file.empty() ? "The built-in figure. Drop a rigged GLB or FBX on the window."
                                     : path_text(choice.file.filename()),
                 palette::dim);
    if (!look.fault().empty()) widget::text(look.fault(), palette::bad);
    std::vector<widget::CommandButton> buttons{
        {"Choose…", "browse character", "A model in any format. One with no rig glides."}};
    if (!choice.file.empty())
        buttons.push_back({"Built-in", "character builtin", "The figure in the yellow raincoat."});
    if (look.figure()) {
        buttons.push_back({"Turn 90°",
                           fmt::format("character turn={}", std::fmod(choice.turn_degrees + 90, 360.0F)),
                           "For a model that does not face the way that it walks."});
    }
    widget::button_grid(ui, 3, buttons);
    if (!look.figure() || look.figure()->source().rig.clips.empty()) return;
    for (std::size_t role = 0; role < clip_role_names.size(); ++role)
        draw_clip_choice(ui, *look.figure(), role, clip_search);
}

}  // namespace diorama
