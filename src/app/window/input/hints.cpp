#include "app/window/input/hints.h"

#include <algorithm>

#include "app/window/input/hero_controls.h"
#include "app/window/input/tool_choice.h"

namespace diorama {
namespace {

using Hint = WindowState::Hint;

std::vector<Hint> movement_hints(const Simulation& simulation, const WindowState& window, Steered by_keys,
                                 Steered by_mouse, const std::string& drag) {
    const PlayerSettings& player = simulation.hero().player();
    std::vector<Hint> hints{{walk_keys(player), by_keys == Steered::hero ? "Walk" : "Fly"}};
    if (by_mouse == Steered::observer && window.plan) return {{drag, "Pan"}, {"Wheel", "Zoom"}};
    if (by_mouse == Steered::observer) {
        hints.insert(
            hints.end(),
            {{drag, "Orbit"}, {drag + " + " + walk_keys(player), "Fly the observer"}, {"Wheel", "Zoom"}});
        return hints;
    }
    const bool leads = drag == "Drag" && simulation.stage().camera.driver == GameCamera::Driver::mode;
    if (!window.mouse_captured) hints.push_back({leads ? "Right drag" : drag, "Look"});
    if (!window.mouse_captured && leads) hints.push_back({"Hold left", "Walk there"});
    return hints;
}

std::vector<Hint> speed_hints(const Simulation& simulation, Steered by_keys) {
    const PlayerSettings& player = simulation.hero().player();
    const std::string jump(player.key(Move::jump));
    if (by_keys != Steered::hero) return {{jump + " / C", "Up / down"}};
    return {{jump, "Jump"}, {std::string(player.key(Move::run)), "Run"}};
}

std::vector<Hint> watching_hints(const Simulation& simulation, const WindowState& window, Steered by_mouse,
                                 const std::string& drag) {
    if (window.comparing) return {};
    std::vector<Hint> hints{
        {walk_keys(simulation.hero().player()), simulation.hero().present() ? "Take over and play" : "Fly"}};
    if (by_mouse == Steered::observer) {
        hints.insert(hints.end(), {{drag, window.plan ? "Pan" : "Orbit"}, {"Wheel", "Zoom"}});
    } else {
        hints.push_back({drag, "Look"});
    }
    return hints;
}

bool is_digit_key(std::string_view key) {
    return key.size() == 1 && key[0] >= '0' && key[0] <= '9';
}

bool is_arrow(std::string_view key) {
    return key == "Left" || key == "Right" || key == "Up" || key == "Down" || key == "Arrows";
}

/// "Tilt up" and "Tilt down" as "Tilt up / down".
std::string either(std::string_view first, std::string_view second) {
    const std::size_t word = first.find(' ') + 1;
    if (second.starts_with(first.substr(0, word))) second.remove_prefix(word);
    return fmt::format("{} / {}", first, second);
}

/// One hint for a run of digits or a pair of opposites, and none for a second key to the same command.
std::vector<Hint> mode_hints(const std::vector<const KeyBinding*>& bindings) {
    std::vector<Hint> hints;
    std::vector<const KeyBinding*> shown;
    for (const KeyBinding* binding : bindings) {
        const auto covers_it = [&](const KeyBinding* other) {
            return other->command == binding->command || binding->key == "Shift+" + std::string(other->key);
        };
        const bool covered = std::any_of(shown.begin(), shown.end(), covers_it);
        const std::string_view last = hints.empty() ? std::string_view() : hints.back().keys;
        shown.push_back(binding);
        if (covered) continue;
        if (is_digit_key(last.substr(0, 1)) && is_digit_key(binding->key)) {
            hints.back() = {fmt::format("{}-{}", last.front(), binding->key),
                            hints.back().help == binding->help ? hints.back().help : "Pick an item"};
        } else if (is_arrow(last) && is_arrow(binding->key) && hints.back().help == binding->help) {
            hints.back().keys = "Arrows";
        } else if (last == "Page up" && binding->key == "Page down") {
            hints.back() = {"Page up / down", either(hints.back().help, binding->help)};
        } else if (last == "Wheel up" && binding->key == "Wheel down") {
            hints.back() = {"Wheel", either(hints.back().help, binding->help)};
        } else if ((last == "Up" && binding->key == "Down") || (last == "Left" && binding->key == "Right")) {
            hints.back() = {either(last, binding->key), either(hints.back().help, binding->help)};
        } else if (binding->key == "Click") {
            // A click anywhere else keeps its usual meaning.
            hints.push_back({"Click an item", std::string(binding->help)});
        } else if (binding->key == "Drag") {
            hints.push_back({"Drag on the floor", std::string(binding->help)});
        } else {
            hints.push_back({std::string(binding->key), std::string(binding->help)});
        }
    }
    return hints;
}

/// Splits the hints of the tool in hand by how much they matter.
struct ToolHints {
    std::vector<Hint> mouse;    ///< And Escape.
    std::vector<Hint> present;  ///< Keys that apply to what is held, selected or within reach.
    std::vector<Hint> always;
    bool left_is_bound = false;
};

ToolHints tool_hints(const Simulation& simulation, const WindowState& window,
                     std::span<const KeyBinding* const> bindings) {
    const Section* in_hand = mode_named(simulation, window.tool);
    const auto is_for_the_tool = [&](const Section& section) {
        if (section.mode == nullptr || &section == in_hand) return true;
        // A mode with no lasting tool of its own, such as the follow camera, has its keys under the plain
        // one.
        return in_hand == nullptr && !window.has_lasting_tool(*section.mode);
    };
    std::array<std::vector<const KeyBinding*>, 3> groups;
    ToolHints hints;
    for (const Section& section : simulation.sections()) {
        if (!is_for_the_tool(section)) continue;
        for (const KeyBinding& binding : section.keys) {
            if (binding.key == "Pointer" || std::ranges::find(bindings, &binding) == bindings.end()) continue;
            if (window.comparing && binding.key.starts_with("Wheel")) continue;
            const bool is_first = needs_the_mouse(binding) || binding.key == "Escape";
            const bool is_present = binding.applies && !binding.key.starts_with("Ctrl+") &&
                                    (&section == in_hand || section.mode == nullptr);
            groups.at(is_first ? 0 : is_present ? 1 : 2).push_back(&binding);
            hints.left_is_bound |= binding.key == "Left click" || binding.key == "Drag";
        }
    }
    std::stable_partition(groups[0].begin(), groups[0].end(),
                          [](const KeyBinding* each) { return needs_the_mouse(*each); });
    hints.mouse = mode_hints(groups[0]);
    hints.present = mode_hints(groups[1]);
    hints.always = mode_hints(groups[2]);
    return hints;
}

}  // namespace

std::vector<Hint> hints_for(const Session& session, const WindowState& window, Steered by_keys,
                            Steered by_mouse, std::span<const KeyBinding* const> bindings) {
    const Simulation& simulation = session.simulation();
    if (window.pointing) {
        return {{"Left click",
                 window.pointing_for.empty() ? "Select what is under the pointer" : "Choose this place"},
                {"Escape", "Cancel"}};
    }
    if (window.tour || window.question) return {};
    if (window.browsing || window.help_open) return {{"Escape", "Close"}};

    std::vector<Hint> hints;
    const auto add = [&](const std::vector<Hint>& more) {
        hints.insert(hints.end(), more.begin(), more.end());
    };
    const auto add_own = [&](std::string_view command, const char* help, bool pinned = false) {
        const auto binding = std::ranges::find(bindings, command, &KeyBinding::command);
        if (binding != bindings.end()) hints.push_back({std::string((*binding)->key), help, pinned});
    };
    const ToolHints tool = tool_hints(simulation, window, bindings);
    const std::string drag = tool.left_is_bound ? "Right drag" : "Drag";
    const bool watches = session.timeline().in_the_past() || window.comparing;
    if (watches) {
        add_own("pause", simulation.time().paused ? "Play" : "Pause");
        add(watching_hints(simulation, window, by_mouse, drag));
        add_own("scrub by=-120", "2 s back");
        add_own("scrub by=120", "2 s on");
    }
    add(tool.mouse);
    add_own("highlight", "Deselect");
    add(tool.present);
    if (!watches) add(movement_hints(simulation, window, by_keys, by_mouse, drag));
    add(tool.always);
    if (const History& history = simulation.stage().history; !watches) {
        if (!history.undone().empty() || !history.left_behind().empty())
            add_own("redo", "Redo");
        else if (!history.done().empty())
            add_own("undo", "Undo");
        if (by_mouse != Steered::observer) add(speed_hints(simulation, by_keys));
    }

    if (window.comparing) {
        add_own("back", "Close", true);
    } else if (by_mouse == Steered::observer) {
        add_own(window.plan ? "plan" : "observer", "Back", true);
    } else if (!watches) {
        add_own("mouse", window.mouse_captured ? "Free the mouse" : "Mouse look", window.mouse_captured);
    }
    if (!window.panel_open) add_own("show panel", "Panel", true);
    add_own("show help", "All keys", true);
    return hints;
}

}  // namespace diorama
