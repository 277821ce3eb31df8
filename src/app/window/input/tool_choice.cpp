#include "app/window/input/tool_choice.h"

#include <algorithm>

namespace diorama {
namespace {

bool is_left_button(const KeyBinding& binding) {
    return binding.key == "Left click" || binding.key == "Click";
}

std::optional<std::size_t> left_binding_of(const Section& section) {
    if (!section.on || section.mode == nullptr) return std::nullopt;
    const auto found = std::ranges::find_if(
        section.keys, [](const KeyBinding& each) { return is_left_button(each) && each.applies_now(); });
    if (found == section.keys.end()) return std::nullopt;
    return found - section.keys.begin();
}

bool is_escape(const KeyBinding& binding) {
    return binding.key == "Escape" && binding.applies_now();
}

std::vector<WindowState::Tool> tools_of(const Simulation& simulation) {
    std::vector<WindowState::Tool> tools{{walk_tool, "Walk", "The left button walks there or looks around."}};
    if (!simulation.hero().present())
        tools = {{walk_tool, "Fly", "Drag to look around. A click does nothing."}};
    for (const Section& section : simulation.sections()) {
        if (!section.on || section.mode == nullptr || std::ranges::none_of(section.keys, is_left_button))
            continue;
        const Mode::Info info = section.mode->info();
        tools.push_back({info.name, info.mouse.label.empty() ? info.title : info.mouse.label, info.mouse.help,
                         info.mouse.take.empty()});
    }
    return tools;
}

}  // namespace

bool needs_the_mouse(const KeyBinding& binding) {
    const std::string_view key = binding.key;
    return key.ends_with("click") || key.ends_with("Click") || key == "Drag" || key == "Pointer";
}

void ToolChoice::bring_forward(std::string_view name) {
    std::erase(used_, name);
    used_.push_back(name);
}

void ToolChoice::update() {
    // A seek replays every change of tool on its way.
    if (session_.timeline().seeking()) return;
    const std::vector<Section>& sections = session_.simulation().sections();
    uses_.resize(sections.size());
    for (std::size_t i = 0; i < sections.size(); ++i) {
        if (sections[i].mode == nullptr) continue;
        const Mode::Info info = sections[i].mode->info();
        const Use use{left_binding_of(sections[i]),
                      sections[i].on && std::ranges::any_of(sections[i].keys, is_escape)};
        const Use before = std::exchange(uses_[i], use);
        // A mode that has only put something down does not take the mouse.
        if (use.left && use != before && (use.busy || !before.left)) bring_forward(info.name);
        if (!sections[i].on || (!use.left && !info.mouse.take.empty())) std::erase(used_, info.name);
    }
    std::vector<WindowState::Tool> tools = tools_of(session_.simulation());
    if (tools != state_.tools || used_.back() != state_.tool) ++state_.interface_changes;
    state_.tools = std::move(tools);
    state_.tool = used_.back();
}

Status ToolChoice::take(std::string_view name) {
    const WindowState::Tool* tool = state_.find_tool(name);
    if (tool == nullptr) return fail("switch the mode {} on first", name);
    const Section* section = mode_named(session_.simulation(), name);
    if (!tool->lasting && !left_binding_of(*section)) {
        if (session_.timeline().in_the_past()) return fail("take over from the replay first");
        if (const Reply taken = session_.execute(section->mode->info().mouse.take); !taken)
            return taken.error();
    }
    bring_forward(tool->name);
    update();
    return {};
}

void ToolChoice::take_next() {
    std::size_t index = state_.find_tool(state_.tool) - state_.tools.data();
    // It ends at the plain tool at the latest, which can always be taken.
    while (!take(state_.tools[++index % state_.tools.size()].name)) {
    }
}

void ToolChoice::put_down(std::string_view name) {
    const Section* section = mode_named(session_.simulation(), name);
    if (section == nullptr || !left_binding_of(*section) || session_.timeline().in_the_past()) return;
    // The count is a bound, in case a binding never stops applying.
    for (std::size_t presses = 0; presses < section->keys.size(); ++presses) {
        const auto escape = std::ranges::find_if(section->keys, is_escape);
        if (escape == section->keys.end() || !session_.execute(escape->command)) return;
    }
}

}  // namespace diorama
