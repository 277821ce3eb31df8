#include "ui/panel.h"

#include <algorithm>

#include "sim/level/missing_files.h"
#include "ui/level_tab.h"
#include "ui/widgets.h"

namespace diorama {
namespace {

void draw_title(const UiContext& ui) {
    const std::array<widget::CommandButton, 3> buttons{
        {{"Tour", "tour on", "Opens the apartment and shows every mode in two minutes. Any key takes over."},
         {"Picture", "browse picture", "Saves this view as a PNG, without the panel and the bars."},
         {"Help", "show help", "Every key, command and parameter (H).", ui.window.help_open}}};
    const vec2 name_at = widget::cursor() + vec2(0, widget::em(0.2F));
    const float gap = widget::em(0.2F);
    float name_width = widget::free_width();
    {
        const SmallText small_print;
        for (const widget::CommandButton& each : buttons)
            name_width -= widget::button_width(each.label) + gap;
        widget::reserve({name_width, ImGui::GetFrameHeight()});
        widget::tooltip(ui.window.document.name() + (ui.window.unsaved ? " has unsaved changes" : ""));
        for (const widget::CommandButton& each : buttons) {
            ImGui::SameLine(0, gap);
            if (widget::button(each.label, each.selected, widget::button_width(each.label)))
                ui.run("{}", each.command);
            widget::tooltip(each.help);
        }
    }
    const BoldText bold;
    widget::draw_text(*ImGui::GetWindowDrawList(), name_at,
                      (ui.window.unsaved ? "*" : "") + ui.window.document.name(), palette::text,
                      name_width - gap);
}

}  // namespace

/// Turns to the tab that shows what has just happened.
void Panel::follow_changes(const UiContext& ui) {
    // A seek replays changes of mode and room, which should not switch tabs.
    if (ui.session.timeline().seeking()) return;
    if (modes_.follow_changes(ui)) tab_ = Tab::modes;
    const bool comparing = ui.window.comparing.has_value();
    if (!std::exchange(was_comparing_, comparing) && comparing && modes_.turn_to_camera(ui.simulation))
        tab_ = Tab::modes;

    const std::string& selected = ui.window.selected;
    const auto is_selected = [&](const WindowState::Seen& seen) { return seen.name == selected; };
    const bool shown_here =
        tab_ == Tab::modes && std::any_of(ui.window.seen.begin(), ui.window.seen.end(), is_selected);
    if (std::exchange(known_selection_, selected) != selected && !selected.empty() && !shown_here)
        tab_ = Tab::scene;

    const Scene& scene = ui.simulation.scene();
    if (scene.file != known_file_) {
        if (!known_file_.empty() && scene.room && scene.room->file == scene.file) tab_ = Tab::room;
        if (!missing_files(ui.simulation.stage().history.level).empty()) tab_ = Tab::level;
        known_file_ = scene.file;
    }
}

std::string Panel::note_on(const UiContext& ui, Tab tab) {
    const std::size_t warnings = ui.simulation.scene().warnings.size();
    if (tab == Tab::room && warnings > 0) return fmt::format("Warnings about the room's file: {}", warnings);
    return tab == Tab::level && !ui.window.played.empty() ? "Play changed " + ui.window.played : "";
}

void Panel::draw_tabs(const UiContext& ui) {
    constexpr std::array<std::string_view, 5> labels{"Mode", "Scene", "Level", "Room", "Settings"};
    float spare = widget::free_width();
    for (const std::string_view label : labels) spare -= widget::size_of(label).x;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        if (i > 0) ImGui::SameLine(0, 0);
        const auto tab = static_cast<Tab>(i);
        const float width = std::floor(widget::size_of(labels.at(i)).x + spare / labels.size());
        if (widget::tab(labels.at(i), tab_ == tab, width)) tab_ = tab;
        // A dot and not a count, which would move the other tabs.
        if (const std::string note = note_on(ui, tab); !note.empty()) {
            const vec2 corner(ImGui::GetItemRectMax().x, ImGui::GetItemRectMin().y);
            ImGui::GetWindowDrawList()->AddCircleFilled(
                widget::im(corner + vec2(widget::em(-0.3F), widget::em(0.45F))), widget::em(0.2F),
                palette::warning);
            widget::tooltip(note);
        }
    }

    ImGui::PushID(static_cast<int>(tab_));
    ImGui::BeginChild("tab");
    if (tab_ == Tab::modes) modes_.draw(ui);
    if (tab_ == Tab::scene) scene_.draw(ui);
    if (tab_ == Tab::level) draw_level_tab(ui);
    if (tab_ == Tab::room) room_.draw(ui);
    if (tab_ == Tab::settings) settings_.draw(ui);
    ImGui::EndChild();
    ImGui::PopID();
}

void Panel::draw(const UiContext& ui) {
    follow_changes(ui);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    widget::begin_area("panel", ui.window.layout.panel, ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar();
    draw_title(ui);
    if (modes_.draw_switches(ui, tab_ == Tab::modes)) tab_ = Tab::modes;
    draw_tabs(ui);
    ImGui::End();
}

}  // namespace diorama
