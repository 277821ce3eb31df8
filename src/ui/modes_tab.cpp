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

/// The switch turns the mode on or off. Gives true when the rest of the tile is clicked.
bool draw_mode_tile(const UiContext& ui, const Section& section, float width, bool shown) {
    const Mode::Info info = section.mode->info();
    const std::string command = fmt::format("toggle {}", info.name);
    const std::string label = widget::as_label(info.name);
    const Area tile{widget::cursor(), {width, widget::em(1.75F)}};
    const float switch_width = widget::em(2.6F);
    const widget::Spot power = widget::claim(command, {switch_width, tile.size.y});
    if (power.clicked) ui.run("{}", command);
    const std::string_view key = key_that_runs(ui.window, command);
    widget::tooltip(fmt::format("Switches {} {}{}.", info.title, section.on ? "off" : "on",
                                key.empty() ? "" : fmt::format(" ({})", key)));
    ImGui::SameLine(0, 0);
    const widget::Spot page = widget::claim(label, {width - switch_width, tile.size.y});
    widget::tooltip(info.summary);

    widget::draw_button_face({tile, false, power.hovered || page.hovered}, shown);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const vec2 start = tile.min + vec2(widget::em(0.45F), widget::em(0.375F));
    widget::draw_toggle(list, start, section.on);
    const BoldText bold;
    widget::draw_text(list, {page.area.min.x, start.y}, label, section.on ? palette::text : palette::dim,
                      page.area.size.x);
    return page.clicked;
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

void draw_parameters_and_keys(const UiContext& ui, const Section& section, const Report& report) {
    if (!section.parameters.empty() && widget::fold("Parameters", true)) {
        draw_parameters(ui, section.parameters, {.titled = true, .overridden = report.overridden});
    }
    if (!section.keys.empty() && widget::fold("Keys", false)) {
        for (const KeyBinding& key : section.keys) widget::key_row(key.key, key.help, widget::em(5.5F));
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
        draw_parameters_and_keys(ui, section, report);
    });
}

void draw_mode(const UiContext& ui, const Section& section, std::string& clip_search) {
    Report report = section.mode->report();
    // The audit has its first line and its first button here at all times, and the rest at the end, so
    // nothing moves.
    Report audit = has_follow_camera(section) ? ui.window.audit : Report();
    if (!audit.buttons.empty()) {
        // The report's lines describe the game camera, which stands still during a comparison.
        if (ui.window.comparing) report.lines.clear();
        report.lines.resize(std::max<std::size_t>(report.lines.size(), 2));
        report.lines.insert(report.lines.begin() + 1, audit.lines.front());
        report.buttons.push_back({"Compare", "compare_cameras", ui.window.comparing.has_value()});
        report.buttons.push_back(audit.buttons.front());
        audit.lines.erase(audit.lines.begin());
        audit.buttons.erase(audit.buttons.begin());
    }
    draw_report(ui, report);
    draw_seen(ui, section);
    if (section.mode->info().needs_hero) draw_character_panel(ui, clip_search);
    draw_parameters_and_keys(ui, section, report);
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

bool ModesTab::draw_switches(const UiContext& ui, bool page_in_sight) {
    const std::vector<Section>& sections = ui.simulation.sections();
    const float width = widget::column_width(2);
    bool turned = false;
    int count = 0;
    for (std::size_t i = 0; i < sections.size(); ++i) {
        const Section& section = sections[i];
        if (section.mode == nullptr) continue;
        if (count++ % 2 == 1) ImGui::SameLine();
        if (!draw_mode_tile(ui, section, width, page_in_sight && i == shown_)) continue;
        const Mode::Info info = section.mode->info();
        if (!section.on) {
            ui.run("toggle {}", info.name);
            continue;
        }
        shown_ = i;
        turned = true;
        // This page shows the mode's tools as active, so a click in the picture has to use them.
        if (ui.window.has_lasting_tool(*section.mode)) ui.run("use_tool {}", info.name);
    }
    return turned;
}

bool ModesTab::follow_changes(const UiContext& ui) {
    const Simulation& simulation = ui.simulation;
    const std::vector<Section>& sections = simulation.sections();
    std::vector<std::size_t> now;
    std::optional<std::size_t> newcomer;
    for (std::size_t i = 0; i < sections.size(); ++i) {
        if (!sections[i].on || sections[i].mode == nullptr) continue;
        now.push_back(i);
        if (!newcomer && std::ranges::find(on_, i) == on_.end()) newcomer = i;
    }
    on_ = std::move(now);
    if (std::exchange(known_tool_, ui.window.tool) != ui.window.tool) {
        const auto is_named = [&](std::size_t i) { return sections[i].mode->info().name == ui.window.tool; };
        // The plain tool belongs to no mode. It goes with the follow camera, if that is on.
        if (const auto found = std::ranges::find_if(on_, is_named); found != on_.end()) {
            shown_ = *found;
            if (newcomer) newcomer = shown_;
        } else {
            turn_to_camera(simulation);
        }
    }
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
    ImGui::PushID(static_cast<int>(shown_.value_or(0)));
    const auto* gallery = shown_ ? dynamic_cast<const Gallery*>(sections[*shown_].mode) : nullptr;
    // A scrollbar that came and went would change the width of every control. A gallery scrolls by itself.
    ImGui::BeginChild("mode", {0, 0}, false, gallery ? 0 : ImGuiWindowFlags_AlwaysVerticalScrollbar);
    if (!shown_) {
        draw_introduction(ui);
    } else if (const Section& section = sections[*shown_]; section.on) {
        if (gallery != nullptr) {
            draw_gallery_mode(ui, section, *gallery, browser_);
        } else {
            draw_mode(ui, section, clip_search_);
        }
    }
    ImGui::EndChild();
    ImGui::PopID();
}

}  // namespace diorama
