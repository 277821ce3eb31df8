#include "ui/panel.h"

#include <algorithm>

#include "sim/level/missing_files.h"
#include "ui/level_tab.h"
#include "ui/widgets.h"

namespace diorama {
namespace {

void draw_title(const UiContext& ui) {
    const float buttons_at = ImGui::GetCursorPosX() + widget::free_width() - widget::button_width("Help") -
                             widget::button_width("Picture") - ImGui::GetStyle().ItemSpacing.x;
    ImGui::AlignTextToFramePadding();
    {
        const BoldText bold;
        ImGui::TextUnformatted("Diorama");
    }
    ImGui::SameLine();
    const vec2 at = widget::cursor() + vec2(0, ImGui::GetStyle().FramePadding.y);
    widget::draw_text(*ImGui::GetWindowDrawList(), at,
                      (ui.window.unsaved ? "*" : "") + ui.window.document.name(), palette::dim,
                      buttons_at - ImGui::GetCursorPosX() - widget::em(0.5F));
    ImGui::SameLine(buttons_at);
    if (widget::button("Picture")) ui.run("browse picture");
    widget::tooltip("Saves this view as a PNG, without the panel and the hints.");
    ImGui::SameLine();
    if (widget::button("Help", ui.window.help_open)) ui.run("show help");
}

void draw_time_buttons(const UiContext& ui) {
    constexpr float slow_speed = 0.2F;
    const TimeSettings& time = ui.simulation.time();
    widget::button_grid(ui, 4,
                        {{"Pause", "pause", "Stops and starts time (P).", time.paused},
                         {"Step", "single_step", "Pauses, and runs one tick (the period key)."},
                         {"Slow", fmt::format("set time.speed {}", time.speed < 1 ? 1 : slow_speed),
                          "A fifth of the speed. Settings has any other.", time.speed < 1},
                         {"Restart", "restart",
                          "Ends play (F5). Every edit is kept, and everything goes to its starting place."}});
}

void draw_play_status(const UiContext& ui) {
    const std::string& played = ui.window.played;
    const float button_width = widget::column_width(4);
    const Area area = widget::reserve(
        {widget::free_width() - button_width - ImGui::GetStyle().ItemSpacing.x, ImGui::GetFrameHeight()});
    const std::string text = played.empty() ? "Play has changed nothing" : "Play changed " + played;
    widget::tooltip(text + ". The level, which Ctrl+S saves, holds only edits.");
    widget::draw_text(*ImGui::GetWindowDrawList(), area.min + vec2(0, ImGui::GetStyle().FramePadding.y), text,
                      played.empty() ? palette::dim : palette::warning, area.size.x);
    if (played.empty()) return;
    ImGui::SameLine();
    if (widget::button("Adopt", false, button_width)) ui.run("adopt");
    widget::tooltip("Makes this moment the level's start: where things are, new props, and the portals.");
}

void draw_storey_buttons(const UiContext& ui) {
    const std::shared_ptr<const RoomSurvey> survey = ui.simulation.stage().world.survey();
    if (widget::button("Whole room")) {
        ui.run("plan off");
        ui.run("observer home");
    }
    widget::tooltip("Puts the observer back on its doll's-house view.");
    ImGui::SameLine();
    if (widget::button("Plan", ui.window.plan)) ui.run("plan");
    widget::tooltip("The storey from straight above, to scale.");
    ImGui::SameLine();
    if (widget::button("Split", ui.window.split)) ui.run("split");
    widget::tooltip("The observer and the game camera side by side.");
    widget::same_line_if_fits(widget::button_width("SVG…"));
    if (widget::button("SVG…")) ui.run("browse plan");
    widget::tooltip("Exports the storey's plan, to scale on A4 or A3, for printing.");
    if (!survey || survey->storeys.size() < 2) return;
    for (std::size_t storey = 0; storey < survey->storeys.size(); ++storey) {
        const std::string label = fmt::format("Storey {}", storey + 1);
        widget::same_line_if_fits(widget::button_width(label));
        if (widget::button(label, storey == shown_storey(ui.simulation, *survey))) {
            ui.run("set view.storey {}", storey + 1);
            ui.run("observer home");
        }
    }
}

void draw_view_buttons(const UiContext& ui) {
    // The labels differ too much in length for equal widths.
    float spare = widget::free_width() - 3 * ImGui::GetStyle().ItemSpacing.x;
    for (const char* label : {"Observer", "Timeline", "Console", "Tour"}) spare -= widget::size_of(label).x;
    const auto button = [&](const char* label, bool selected) {
        return widget::button(label, selected, std::floor(widget::size_of(label).x + spare / 4));
    };
    if (button("Observer", ui.window.observing)) ui.run("observer");
    widget::tooltip("Looks at the room and the game camera from outside (O).");
    ImGui::SameLine();
    if (button("Timeline", ui.window.timeline_open)) ui.run("show timeline");
    widget::tooltip("Go back in time, record, and compare two follow cameras (J).");
    ImGui::SameLine();
    if (button("Console", ui.window.console_open)) ui.run("show console");
    widget::tooltip("The commands that scripts use (the key left of 1).");
    ImGui::SameLine();
    if (button("Tour", false)) ui.run("tour on");
    widget::tooltip("Opens the apartment and shows every mode in two minutes. Any key takes over.");
    if (ui.window.observing || ui.window.furnishing) draw_storey_buttons(ui);
}

}  // namespace

/// Turns to the tab that shows what has just happened.
void Panel::follow_changes(const UiContext& ui) {
    // A seek replays changes of mode and room, which should not switch tabs.
    if (ui.session.timeline().seeking()) return;
    if (modes_.follow_changes(ui.simulation)) tab_ = Tab::modes;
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

void Panel::draw_tabs(const UiContext& ui) {
    const std::size_t warnings = ui.simulation.scene().warnings.size();
    const std::array<std::string, 5> labels{
        "Modes", "Scene", "Level", warnings > 0 ? fmt::format("Room ({})", warnings) : "Room", "Settings"};
    float spare = widget::free_width();
    for (const std::string& label : labels) spare -= widget::size_of(label).x;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        if (i > 0) ImGui::SameLine(0, 0);
        const float width = std::floor(widget::size_of(labels[i]).x + spare / labels.size());
        if (widget::tab(labels[i], tab_ == static_cast<Tab>(i), width)) tab_ = static_cast<Tab>(i);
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
    draw_mode_switches(ui);
    draw_time_buttons(ui);
    draw_play_status(ui);
    draw_view_buttons(ui);
    draw_tabs(ui);
    ImGui::End();
}

}  // namespace diorama
