// Decides which tool has the mouse buttons, so that a click has one meaning however many modes are on.
#pragma once

#include "ui/window_state.h"

namespace diorama {

/// The default tool, which belongs to no mode: the left button walks or looks around.
inline constexpr std::string_view walk_tool = "walk";

/// Tracks the active tool, also called the tool in hand. Every tool except `walk_tool` is a mode that binds
/// the left button, and has that mode's name. A mode becomes the active tool when its left-button binding
/// changes, for example when the mode is switched on or an item is picked.
class ToolChoice {
public:
    ToolChoice(Session& session, WindowState& state) : session_(session), state_(state) {}

    /// Brings `WindowState::tools` and `WindowState::tool` up to date with the simulation.
    void update();
    /// Makes `name` the active tool. Fails if its mode is off, or if its `MouseTool::take` command cannot
    /// run.
    Status take(std::string_view name);
    void take_next();
    /// Cancels a tool's work by running its Escape bindings, which put away an item, deselect, and so on.
    void put_down(std::string_view name);

private:
    /// What a mode is doing with the mouse.
    struct Use {
        std::optional<std::size_t> left;  ///< The index of its left button's binding.
        bool busy = false;  ///< Whether Escape has something to end, such as a held item or a selection.

        bool operator==(const Use&) const = default;
    };

    void bring_forward(std::string_view name);

    Session& session_;
    WindowState& state_;
    std::vector<Use> uses_;                          ///< For each section, as of the last update.
    std::vector<std::string_view> used_{walk_tool};  ///< In order of use; the last is the active tool.
};

/// Whether only the active tool may use this binding. True for mouse buttons and "Pointer".
bool needs_the_mouse(const KeyBinding& binding);

}  // namespace diorama
