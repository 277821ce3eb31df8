// Decides which tool has the mouse buttons, so that a click has one meaning however many modes are on.
#pragma once

#include "ui/window_state.h"

namespace diorama {

/// The plain tool, which belongs to no mode: the left button walks or looks around.
inline constexpr std::string_view walk_tool = "walk";

/// Any other tool is a mode that binds the left button, and has that mode's name. A mode takes the mouse when
/// its left button gets a new meaning: for example when the mode is switched on, or an item is picked.
class ToolChoice {
public:
    ToolChoice(Session& session, WindowState& state) : session_(session), state_(state) {}

    /// Brings `WindowState::tools` and `WindowState::tool` up to date with the simulation.
    void update();
    /// Fails if that mode is off.
    Status take(std::string_view name);
    Status take_next();
    /// Ends what the tool was doing, as Escape would: it puts away an item, deselects, cancels a drawing.
    void put_down(std::string_view name);

private:
    void bring_forward(std::string_view name);

    Session& session_;
    WindowState& state_;
    /// For each section, the index of the binding that its left button had at the last update.
    std::vector<std::optional<std::size_t>> left_bindings_;
    std::vector<std::string_view> used_{walk_tool};  ///< The tool in hand is the last.
};

/// A binding that only the tool in hand may use: the mouse buttons, and the pointer's aim.
bool needs_the_mouse(const KeyBinding& binding);
/// The mode whose tool is in hand; null for the plain tool.
const Section* section_in_hand(const Simulation& simulation, const WindowState& window);

}  // namespace diorama
