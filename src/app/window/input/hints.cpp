#include "app/window/input/hints.h"

#include <algorithm>

#include "app/window/input/hero_controls.h"

namespace diorama {
namespace {

using Hint = WindowState::Hint;

/// With more hints from modes than this, the hints for running and jumping are left out.
constexpr std::size_t most_hints_beside_details = 7;

std::vector<Hint> movement_hints(const Simulation& simulation, const WindowState& window, Steered by_keys,
                                 Steered by_mouse, const std::string& drag, bool details) {
    const PlayerSettings& player = simulation.hero().player();
    const std::string jump(player.key(Move::jump));
    std::vector<Hint> hints{{walk_keys(player), by_keys == Steered::hero ? "Walk" : "Fly"}};
    if (by_mouse == Steered::observer && window.plan) return {{drag, "Slide"}, {"Wheel", "Zoom"}};
    if (by_mouse == Steered::observer) {
        hints.insert(
            hints.end(),
            {{drag, "Orbit"}, {drag + " + " + walk_keys(player), "Fly the observer"}, {"Wheel", "Zoom"}});
        return hints;
    }
    if (details && by_keys == Steered::hero)
        hints.insert(hints.end(), {{std::string(player.key(Move::run)), "Run"}, {jump, "Jump"}});
    if (details && by_keys != Steered::hero) hints.push_back({jump + " / C", "Up / down"});
    const bool leads = drag == "Drag" && simulation.stage().camera.driver == GameCamera::Driver::mode;
    if (!window.mouse_captured && leads) hints.push_back({"Hold left", "Walk there"});
    if (!window.mouse_captured) hints.push_back({leads ? "Right drag" : drag, "Look"});
    return hints;
}

std::vector<Hint> watching_hints(const Simulation& simulation, const WindowState& window, Steered by_mouse) {
    if (window.comparing) return {};
    std::vector<Hint> hints{
        {walk_keys(simulation.hero().player()), simulation.hero().present() ? "Take over and play" : "Fly"}};
    if (by_mouse == Steered::observer) {
        hints.insert(hints.end(), {{"Drag", window.plan ? "Slide" : "Orbit"}, {"Wheel", "Zoom"}});
    } else {
        hints.push_back({"Drag", "Look"});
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

}  // namespace

std::vector<Hint> hints_for(const Session& session, const WindowState& window, Steered by_keys,
                            Steered by_mouse, std::span<const KeyBinding* const> bindings) {
    const Simulation& simulation = session.simulation();
    if (window.tour) return {};
    if (window.pointing) {
        return {{"Left click",
                 window.pointing_for.empty() ? "Select what is under the pointer" : "Choose this place"},
                {"Escape", "Cancel"}};
    }
    if (window.question || window.browsing || window.help_open || !window.hints_shown) return {};
    std::vector<const KeyBinding*> of_modes;
    bool left_is_bound = false;
    for (const KeyBinding* binding : bindings) {
        if (binding->key == "Pointer" || window.owns(binding)) continue;
        if (window.comparing && binding->key.starts_with("Wheel")) continue;
        of_modes.push_back(binding);
        left_is_bound |= binding->key == "Left click" || binding->key == "Drag";
    }
    const std::vector<Hint> actions = mode_hints(of_modes);
    const bool watches = session.timeline().in_the_past() || window.comparing;
    std::vector hints =
        watches ? watching_hints(simulation, window, by_mouse)
                : movement_hints(simulation, window, by_keys, by_mouse, left_is_bound ? "Right drag" : "Drag",
                                 actions.size() <= most_hints_beside_details);
    hints.insert(hints.end(), actions.begin(), actions.end());
    const auto add_own = [&](std::string_view command, const char* help) {
        const auto binding = std::ranges::find(bindings, command, &KeyBinding::command);
        if (binding != bindings.end()) hints.push_back({std::string((*binding)->key), help});
    };
    if (const History& history = simulation.stage().history; !watches) {
        if (!history.undone().empty() || !history.left_behind().empty())
            add_own("redo", "Redo");
        else if (!history.done().empty())
            add_own("undo", "Undo");
    }
    if (watches) add_own("pause", simulation.time().paused ? "Play" : "Pause");
    if (window.comparing) {
        add_own("back", "Close");
    } else if (by_mouse == Steered::observer) {
        add_own(window.plan ? "plan" : "observer", "Back");
    } else if (!watches) {
        add_own("mouse", window.mouse_captured ? "Free the mouse" : "Mouse look");
    }
    if (window.timeline_open && !window.comparing) {
        add_own("scrub by=-120", "2 s back");
        if (watches) add_own("scrub by=120", "2 s on");
    }
    if (!window.panel_open) add_own("show panel", "Panel");
    add_own("show help", "Help");
    return hints;
}

}  // namespace diorama
