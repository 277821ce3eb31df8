#include "ui/window_state.h"

#include <algorithm>

namespace diorama {

Layout lay_out(vec2 window, float scale, bool panel_open, bool observing, bool split) {
    constexpr float panel_width = 316;
    constexpr float inset_share = 0.3F;
    Layout layout{window, scale};
    if (panel_open) layout.panel.size = {std::floor(std::min(panel_width * scale, window.x / 2)), window.y};
    layout.picture = {{layout.panel.size.x, 0}, {window.x - layout.panel.size.x, window.y}};
    layout.game = layout.observer = layout.picture;
    if (observing && split) {
        // The game's picture keeps its shape, so that what is on screen does not change.
        layout.game.size = glm::max(glm::floor(layout.picture.size / 2.0F), 1.0F);
        layout.game.min = {window.x - layout.game.size.x, std::floor(window.y / 4)};
        layout.observer.size.x = std::max(layout.picture.size.x - layout.game.size.x, 1.0F);
    } else if (observing) {
        const float margin = std::round(12 * scale);
        layout.game.size = glm::max(glm::round(layout.picture.size * inset_share), 1.0F);
        layout.game.min = {window.x - layout.game.size.x - margin, margin};
    }
    return layout;
}

void Timings::add(double seconds) {
    if (milliseconds.size() == most_kept) milliseconds.erase(milliseconds.begin());
    milliseconds.push_back(static_cast<float>(1000 * seconds));
}

std::size_t shown_storey(const Simulation& simulation, const Room& room) {
    const auto number = static_cast<std::size_t>((*simulation.parameters().find("view.storey"))->get().x);
    return number == 0 ? room.survey.main_storey : std::min(number, room.survey.storeys.size()) - 1;
}

bool shows_coverage(const Section& section) {
    const auto is_visible = [](const Command& command) { return command.verb == "visible"; };
    return section.on && std::any_of(section.commands.begin(), section.commands.end(), is_visible);
}

std::vector<Report::Line> notices(const Simulation& simulation, const WindowState& window) {
    std::vector<Report::Line> lines;
    for (const Section& section : simulation.sections()) {
        if (!section.on || section.mode == nullptr) continue;
        if (auto notice = section.mode->report().notice) lines.push_back(std::move(*notice));
    }
    if (!window.shader_error.empty()) lines.push_back({window.shader_error, Report::Tone::bad});
    if (window.message) lines.push_back(*window.message);
    return lines;
}

std::vector<const Command*> all_commands(const Simulation& simulation, const WindowState& window) {
    std::vector<const Command*> commands;
    for (const Command& command : window.commands) commands.push_back(&command);
    for (const Section& section : simulation.sections()) {
        for (const Command& command : section.commands) commands.push_back(&command);
    }
    std::sort(commands.begin(), commands.end(), [](auto* a, auto* b) { return a->verb < b->verb; });
    return commands;
}

}  // namespace diorama
