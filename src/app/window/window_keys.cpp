// The window's own keys, and the gestures that the help lists beside them.
#include "app/window/window_commands.h"

namespace diorama {

void declare_window_keys(const Simulation& simulation, WindowState& state) {
    constexpr std::array<std::string_view, 4> mode_keys{"F1", "F2", "F3", "F4"};
    for (const Section& section : simulation.sections()) {
        if (section.mode == nullptr || state.keys.size() == mode_keys.size()) continue;
        const Mode::Info info = section.mode->info();
        state.keys.push_back({mode_keys[state.keys.size()], info.title, fmt::format("toggle {}", info.name)});
    }
    const auto can_back_out = [&state] {
        return state.browsing || state.help_open || state.console_open || state.pointing ||
               state.mouse_captured || state.loading || state.preparing || state.comparing;
    };
    // The inspector has a history of its own, of changes to the catalogue.
    const auto is_free = [&simulation](std::string_view key) {
        return [&simulation, key] {
            const std::vector<const KeyBinding*> taken = simulation.active_keys();
            return std::ranges::find(taken, key, &KeyBinding::key) == taken.end();
        };
    };
    const auto can_deselect = [&state, can_back_out, escape_is_free = is_free("Escape")] {
        return !state.selected.empty() && !can_back_out() && escape_is_free();
    };
    state.keys.insert(state.keys.end(), {{"F5", "Restart play, and keep every edit", "restart"},
                                         {"F6", "Next tool", "use_tool next"},
                                         {"M", "Capture or free the mouse", "mouse"},
                                         {"O", "Observer", "observer"},
                                         {"Shift+O", "Split view", "split"},
                                         {"L", "Plan view", "plan"},
                                         {"P", "Pause", "pause"},
                                         {".", "One tick", "single_step", is_free(".")},
                                         {",", "One tick back", "scrub by=-1", is_free(",")},
                                         {"[", "Two seconds back", "scrub by=-120"},
                                         {"]", "Two seconds on", "scrub by=120"},
                                         {"J", "Timeline", "show timeline"},
                                         {"Tab", "Panel", "show panel"},
                                         {"F9", "Console", "show console"},
                                         {"`", "Console", "show console"},
                                         {"H", "Help", "show help"},
                                         {"Shift+H", "Hint bar", "show hints"},
                                         {"Ctrl+Z", "Undo", "undo", is_free("Ctrl+Z")},
                                         {"Ctrl+Y", "Redo", "redo", is_free("Ctrl+Y")},
                                         {"Ctrl+Shift+Z", "Redo", "redo", is_free("Ctrl+Y")},
                                         {"Ctrl+N", "New level", "new"},
                                         {"Ctrl+O", "Open a room, a level or a recording", "browse open"},
                                         {"Ctrl+S", "Save the level", "save_level"},
                                         {"Ctrl+Shift+S", "Save it under another name", "browse save"},
                                         {"Ctrl+Q", "Quit", "quit"},
                                         {"Escape", "Close, cancel, or free the mouse", "back", can_back_out},
                                         {"Escape", "Deselect", "highlight", can_deselect}});
    const auto in_example = [&state] { return state.example.has_value(); };
    state.keys.push_back({"Page down", "Next visibility example", "example next", in_example});
    state.keys.push_back({"Page up", "Previous visibility example", "example previous", in_example});
    state.gestures = {
        {"W A S D", "Walk; or fly the camera where there is no character"},
        {"Space", "Jump, or fly up"},
        {"C", "Fly down"},
        {"Shift", "Run, or fly faster"},
        {"Right drag",
         "Look around, or orbit the observer. Left drag does too, if the tool has no use for it"},
        {"Hold left", "Walk toward the pointer, under the follow camera"},
        {"Gamepad", "The sticks walk and look, A jumps, the right bumper runs"},
        {"Drag + W A S D", "Fly the observer"},
        {"Middle drag", "Pan the observer. Shift with any drag also pans"},
        {"Wheel", "Zoom the observer"},
        {"Ctrl+click", "Select a part, to hide it or change its flags; on a slider, type a value"}};
}

}  // namespace diorama
