#include "ui/settings_tab.h"

#include <algorithm>

#include "formats/text_file.h"
#include "ui/parameter_rows.h"
#include "ui/widgets.h"

namespace diorama {
namespace {

std::string shell_word(const std::string& text) {
    if (text.find_first_of(" \t'\"$&;|<>()*?#!`\\") == std::string::npos) return text;
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
    return word + "'";
}

/// What starts the program with this file, these modes and these parameters.
std::string as_command_line(const Simulation& simulation) {
    std::string line = "diorama";
    const Scene& scene = simulation.scene();
    if (!scene.file.empty() && scene.file != apartment_file(simulation.stage().asset_folder)) {
        line += ' ' + shell_word(path_text(scene.file));
        if (scene.room && scene.room->file == scene.file) {
            const RoomGuess& guess = scene.room->guess;
            line += fmt::format(" --unit {} --up {}", guess.unit, name_of(guess.up));
        }
    }
    std::string modes;
    for (const Section& section : simulation.sections()) {
        if (section.mode != nullptr && section.on) modes += fmt::format(",{}", section.mode->info().name);
    }
    line += " --mode " + (modes.empty() ? "none" : modes.substr(1));
    for (const Parameter& parameter : simulation.parameters().all()) {
        if (parameter.changed())
            line += " --set " +
                    shell_word(fmt::format("{}={}", parameter.key(), parameter.text_of(parameter.get())));
    }
    return line;
}

void draw_copy_and_reset(const UiContext& ui) {
    if (widget::button("Copy as command line"))
        ImGui::SetClipboardText(as_command_line(ui.simulation).c_str());
    if (ImGui::IsItemHovered()) widget::tooltip(as_command_line(ui.simulation));
    ImGui::SameLine();
    if (widget::button("Reset all", false, widget::free_width())) {
        for (const Parameter& each : ui.simulation.parameters().all()) {
            if (each.changed()) ui.run("set {} {}", each.key(), each.text_of(each.initial));
        }
    }
    widget::tooltip("Puts every parameter back to its default.");
}

void draw_timings(std::string_view what, const Timings& timings) {
    if (timings.milliseconds.empty()) return;
    std::vector<float> sorted = timings.milliseconds;
    std::sort(sorted.begin(), sorted.end());
    widget::text(
        fmt::format("{}: median {:.2f} ms, worst {:.2f} ms", what, sorted[sorted.size() / 2], sorted.back()));
    const Area area = widget::reserve({widget::free_width(), widget::em(2)});
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(widget::im(area.min), widget::im(area.max()), palette::sunken);
    const float width = area.size.x / static_cast<float>(Timings::most_kept);
    float x = area.max().x - width * static_cast<float>(sorted.size());
    for (const float milliseconds : timings.milliseconds) {
        const float top = area.max().y - area.size.y * milliseconds / std::max(sorted.back(), 1e-3F);
        list.AddRectFilled({x, top}, {x + width, area.max().y}, palette::selected_hovered);
        x += width;
    }
}

void draw_profile(const WindowState& window) {
    const SmallText small_print;
    draw_timings("Tick", window.tick_times);
    draw_timings("Frame", window.frame_times);
    widget::text(fmt::format("At {:.0f}% resolution, on {}", 100 * window.resolution, window.device),
                 palette::dim);
}

}  // namespace

void SettingsTab::draw_tunings(const UiContext& ui) {
    for (const std::string& name : ui.window.tunings) {
        ImGui::PushID(&name);
        const float width =
            widget::free_width() - widget::button_width("Forget") - ImGui::GetStyle().ItemSpacing.x;
        if (widget::button(name, false, width)) ui.run("tuning load {}", as_word(name));
        widget::tooltip("Sets every parameter as it was when this was saved.");
        ImGui::SameLine();
        widget::push_id("forget");
        if (widget::button("Forget")) ui.run("tuning forget {}", as_word(name));
        ImGui::PopID();
        ImGui::PopID();
    }
    const bool entered = widget::text_field("Save the present values as…", tuning_name_, widget::free_width(),
                                            ImGuiInputTextFlags_EnterReturnsTrue);
    widget::tooltip("Type a name and press Enter.");
    if (entered && !tuning_name_.empty()) ui.run("tuning save {}", as_word(std::exchange(tuning_name_, {})));
}

void SettingsTab::draw(const UiContext& ui) {
    const float search_width =
        widget::free_width() - widget::button_width("Changed") - ImGui::GetStyle().ItemSpacing.x;
    widget::text_field("Search all parameters", search_, search_width);
    ImGui::SameLine();
    if (widget::button("Changed", changed_only_)) changed_only_ = !changed_only_;
    widget::tooltip("Lists only the parameters that differ from their defaults.");
    draw_copy_and_reset(ui);
    if (widget::button("Export as C++…")) ui.run("browse tuning");
    widget::tooltip("Writes the present parameters and zones as a header for your game.");
    if (widget::fold("Tunings", false)) draw_tunings(ui);
    if (widget::fold("Profile", false)) draw_profile(ui.window);

    const bool over_all = changed_only_ || !search_.empty();
    draw_parameters(ui,
                    over_all ? ui.simulation.parameters().all() : ui.simulation.sections().front().parameters,
                    {.search = search_, .changed_only = changed_only_});
}

}  // namespace diorama
