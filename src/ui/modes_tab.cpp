#include "ui/modes_tab.h"

#include <algorithm>

#include "ui/character_panel.h"
#include "ui/item_panel.h"
#include "ui/parameter_rows.h"
#include "ui/report_view.h"
#include "ui/widgets.h"

namespace diorama {
namespace {

std::string_view key_that_runs(const WindowState& window, std::string_view command) {
    for (const KeyBinding& binding : window.keys) {
        if (binding.command == command) return binding.key;
    }
    return {};
}

void draw_mode_switch(const UiContext& ui, const Section& section, float width) {
    const Mode::Info info = section.mode->info();
    const std::string command = fmt::format("toggle {}", info.name);
    const widget::Spot spot = widget::claim(command, {width, widget::em(2)});
    if (spot.clicked) ui.run("{}", command);
    const std::string_view key = key_that_runs(ui.window, command);
    widget::tooltip(key.empty() ? std::string(info.summary) : fmt::format("{} ({})", info.summary, key));

    widget::draw_button_face(spot, section.on);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const vec2 start = spot.area.min + widget::em(0.5F);
    widget::draw_toggle(list, start, section.on);
    const BoldText bold;
    widget::draw_text(list, start + vec2(widget::em(2.15F), 0), widget::as_label(info.name), palette::text,
                      width - widget::em(2.7F));
}

void draw_coverage(const std::optional<Coverage>& coverage) {
    const Area area = widget::reserve({widget::free_width(), widget::row_height()});
    widget::draw_bar(area, coverage ? coverage->unoccluded : 0, palette::selected);
    const std::string figure = coverage ? fmt::format("{:.0f}%", 100 * coverage->unoccluded) : "…";
    widget::draw_text(*ImGui::GetWindowDrawList(), area.center() - widget::size_of(figure) * 0.5F, figure,
                      palette::text);
    if (coverage) {
        widget::tooltip(fmt::format("About {} pixels, {} of them through portals", coverage->pixels,
                                    coverage->through_gates));
    }
}

void draw_seen(const UiContext& ui, const Section& section) {
    if (!shows_coverage(section) || !widget::fold("Nearest in view: fraction unoccluded", true)) return;
    // Its height is fixed, so that the sliders below stay put while objects come and go.
    const float end = ImGui::GetCursorPosY() +
                      WindowState::most_seen * (widget::row_height() + ImGui::GetStyle().ItemSpacing.y);
    if (ui.window.seen.empty()) widget::text("No object is in view.", palette::dim);
    widget::push_id("seen");
    for (const WindowState::Seen& seen : ui.window.seen) {
        const bool selected = seen.name == ui.window.selected;
        if (widget::list_row(seen.name, selected, palette::text, 0,
                             std::floor(widget::free_width() * 0.68F))) {
            ui.run("highlight {}", selected ? "" : as_word(seen.name));
        }
        ImGui::SameLine();
        draw_coverage(seen.coverage);
    }
    ImGui::PopID();
    ImGui::SetCursorPosY(end);
}

bool has_follow_camera(const Section& section) {
    return section.mode->info().tools == Mode::Tools::camera;
}

void draw_keys_and_parameters(const UiContext& ui, const Section& section, const Report& report) {
    if (!section.keys.empty() && widget::fold("Keys", false)) {
        for (const KeyBinding& key : section.keys) widget::key_row(key.key, key.help, widget::em(5.5F));
    }
    if (!section.parameters.empty() && widget::fold("Parameters", true)) {
        draw_parameters(ui, section.parameters, {.titled = true, .overridden = report.overridden});
    }
}

void draw_gallery_mode(const UiContext& ui, const Section& section, const Gallery& gallery,
                       GalleryBrowser& browser) {
    if (draw_item_panel(ui, section)) return;
    const Report report = section.mode->report();
    browser.draw(ui, gallery, report, [&] {
        Report details = report;
        details.tools.clear();
        draw_report(ui, details);
        draw_keys_and_parameters(ui, section, report);
    });
}

void draw_mode(const UiContext& ui, const Section& section, std::string& clip_search) {
    {
        const SmallText small_print;
        widget::text(section.mode->info().summary, palette::dim);
    }
    Report report = section.mode->report();
    // The audit has its first line and its first button here at all times, and the rest at the end, so
    // nothing moves.
    Report audit = has_follow_camera(section) ? ui.window.audit : Report();
    if (!audit.buttons.empty()) {
        // The report's lines describe the game camera, which stands still during a comparison.
        if (ui.window.comparing) report = {.buttons = std::move(report.buttons)};
        report.lines.resize(std::max<std::size_t>(report.lines.size(), 2));
        report.lines.push_back(audit.lines.front());
        report.buttons.push_back({"Compare", "compare_cameras", ui.window.comparing.has_value()});
        report.buttons.push_back(audit.buttons.front());
        audit.lines.erase(audit.lines.begin());
        audit.buttons.erase(audit.buttons.begin());
    }
    draw_report(ui, report);
    draw_seen(ui, section);
    if (section.mode->info().needs_hero) draw_character_panel(ui, clip_search);
    draw_keys_and_parameters(ui, section, report);
    if (!audit.lines.empty() && widget::fold("What the audit found", true)) {
        ImGui::PushID("audit");
        draw_report(ui, audit);
        ImGui::PopID();
    }
    if (!section.mode->info().needs_hero) return;
    // The first section is the world's, which has a tab of its own.
    for (const Section& other : std::span(ui.simulation.sections()).subspan(1)) {
        if (other.mode == nullptr && widget::fold(other.title, false)) {
            draw_parameters(ui, other.parameters, {.titled = true});
        }
    }
}

void draw_introduction(const UiContext& ui) {
    widget::text("Switch on any of the modes above.", palette::dim);
    for (const Section& section : ui.simulation.sections()) {
        if (section.mode == nullptr) continue;
        widget::heading(section.title);
        widget::text(section.mode->info().summary, palette::dim);
    }
}

}  // namespace

void draw_mode_switches(const UiContext& ui) {
    const float width = widget::column_width(2);
    int count = 0;
    for (const Section& section : ui.simulation.sections()) {
        if (section.mode == nullptr) continue;
        if (count++ % 2 == 1) ImGui::SameLine();
        draw_mode_switch(ui, section, width);
    }
}

bool ModesTab::follow_changes(const Simulation& simulation) {
    const std::vector<Section>& sections = simulation.sections();
    std::vector<std::size_t> now;
    std::optional<std::size_t> newcomer;
    for (std::size_t i = 0; i < sections.size(); ++i) {
        if (!sections[i].on || sections[i].mode == nullptr) continue;
        now.push_back(i);
        if (!newcomer && std::ranges::find(on_, i) == on_.end()) newcomer = i;
    }
    on_ = std::move(now);
    if (newcomer) shown_ = newcomer;
    if (!shown_ || !sections[*shown_].on) shown_ = on_.empty() ? std::nullopt : std::optional(on_.front());
    return newcomer.has_value();
}

bool ModesTab::turn_to_camera(const Simulation& simulation) {
    const auto found =
        std::ranges::find_if(on_, [&](std::size_t i) { return has_follow_camera(simulation.sections()[i]); });
    if (found != on_.end()) shown_ = *found;
    return found != on_.end();
}

void ModesTab::draw(const UiContext& ui) {
    const std::vector<Section>& sections = ui.simulation.sections();
    if (on_.size() > 1) {
        const SmallText small_print;
        const float width = std::floor(widget::free_width() / static_cast<float>(on_.size()));
        for (const std::size_t i : on_) {
            if (i != on_.front()) ImGui::SameLine(0, 0);
            if (widget::tab(widget::as_label(sections[i].mode->info().name), i == shown_, width)) shown_ = i;
        }
    }
    ImGui::PushID(static_cast<int>(shown_.value_or(0)));
    ImGui::BeginChild("mode");
    if (!shown_) {
        draw_introduction(ui);
    } else if (const Section& section = sections[*shown_]; section.on) {
        if (const auto* gallery = dynamic_cast<const Gallery*>(section.mode)) {
            draw_gallery_mode(ui, section, *gallery, browser_);
        } else {
            if (on_.size() == 1) widget::heading(section.title);
            draw_mode(ui, section, clip_search_);
        }
    }
    ImGui::EndChild();
    ImGui::PopID();
}

}  // namespace diorama
