#include "app/window/hints.h"

#include <algorithm>

namespace diorama {
namespace {

std::vector<WindowState::Hint> movement_hints(const WindowState& window, Steered steered,
                                              bool left_is_bound) {
    const std::string drag = left_is_bound ? "Right drag" : "Drag";
    if (steered == Steered::observer) {
        return {{drag, "Orbit"},
                {"Wheel", "Zoom"},
                {"WASD", "Fly; over the inset, play"},
                {"O", "Back to the game"}};
    }
    std::vector<WindowState::Hint> hints;
    if (steered == Steered::hero) {
        hints = {{"WASD", "Walk"}, {"Shift", "Run"}, {"Space", "Jump"}};
    } else {
        hints = {{"WASD", "Fly"}, {"Space / C", "Up, down"}};
    }
    if (!window.mouse_captured) hints.push_back({drag, "Look"});
    hints.push_back({"M", window.mouse_captured ? "Free the mouse" : "Mouse look"});
    return hints;
}

bool is_digit_key(std::string_view key) {
    return key.size() == 1 && key[0] >= '0' && key[0] <= '9';
}

}  // namespace

std::vector<WindowState::Hint> hints_for(const WindowState& window, Steered steered,
                                         std::span<const KeyBinding* const> bindings) {
    if (window.browsing) return {};
    if (window.pointing) return {{"Left click", "Select what is under the pointer"}, {"Escape", "Cancel"}};
    const auto is_left_click = [](const KeyBinding* binding) { return binding->key == "Left click"; };
    std::vector hints =
        movement_hints(window, steered, std::any_of(bindings.begin(), bindings.end(), is_left_click));

    const KeyBinding* previous = nullptr;
    for (const KeyBinding* binding : bindings) {
        const auto is_it = [&](const KeyBinding& own) { return &own == binding; };
        if (binding->key == "Pointer" || std::any_of(window.keys.begin(), window.keys.end(), is_it)) continue;
        if (previous != nullptr && is_digit_key(previous->key) && is_digit_key(binding->key)) {
            hints.back() = {fmt::format("{}-{}", hints.back().keys.front(), binding->key), "Choose"};
        } else if (previous != nullptr && previous->help == binding->help) {
            hints.back().keys += fmt::format(" / {}", binding->key);
        } else {
            hints.push_back({std::string(binding->key), binding->help});
        }
        previous = binding;
    }
    if (!window.panel_open) hints.push_back({"Tab", "Panel"});
    hints.push_back({"H", "Help"});
    return hints;
}

}  // namespace diorama
