#include "ui/window_state.h"

#include <algorithm>

#include "formats/text_file.h"

namespace diorama {

void Timings::add(double seconds) {
    if (milliseconds.size() == most_kept) milliseconds.erase(milliseconds.begin());
    milliseconds.push_back(static_cast<float>(1000 * seconds));
}

std::string WindowState::Document::name() const {
    return shown_file().empty() ? "Untitled" : path_text(shown_file().filename());
}

bool WindowState::owns(const KeyBinding* binding) const {
    return std::ranges::any_of(keys, [&](const KeyBinding& own) { return &own == binding; });
}

const WindowState::Tool* WindowState::find_tool(std::string_view name) const {
    const auto found = std::ranges::find(tools, name, &Tool::name);
    return found == tools.end() ? nullptr : &*found;
}

bool WindowState::has_lasting_tool(const Mode& mode) const {
    const Tool* found = find_tool(mode.info().name);
    return found != nullptr && found->lasting;
}

void WindowState::browse(std::optional<FileAction> action) {
    browsing = action;
    mouse_captured = false;
}

std::size_t shown_storey(const Simulation& simulation, const RoomSurvey& survey) {
    const auto number = static_cast<std::size_t>(simulation.view().storey);
    return number == 0 ? survey.main_storey : std::min(number, survey.storeys.size()) - 1;
}

const Section* mode_named(const Simulation& simulation, std::string_view name) {
    for (const Section& section : simulation.sections()) {
        if (section.on && section.mode != nullptr && section.mode->info().name == name) return &section;
    }
    return nullptr;
}

bool shows_coverage(const Section& section) {
    return section.on && section.mode != nullptr && section.mode->info().tools == Mode::Tools::coverage;
}

std::vector<Report::Line> notices(const Session& session, const WindowState& window) {
    std::vector<Report::Line> lines;
    for (const Section& section : session.simulation().sections()) {
        if (!section.on || section.mode == nullptr) continue;
        if (auto notice = section.mode->report().notice) lines.push_back(std::move(*notice));
    }
    if (const std::string& difference = session.timeline().difference();
        window.timeline_open && !difference.empty())
        lines.push_back({difference, Report::Severity::bad});
    if (!window.picture_error.empty()) lines.push_back({window.picture_error, Report::Severity::bad});
    if (window.message) lines.push_back(*window.message);
    return lines;
}

std::vector<const Command*> all_commands(const Simulation& simulation, const WindowState& window) {
    std::vector<const Command*> commands = simulation.commands();
    for (const Command& command : window.commands) commands.push_back(&command);
    std::sort(commands.begin(), commands.end(), [](auto* a, auto* b) { return a->verb < b->verb; });
    return commands;
}

}  // namespace diorama
