#pragma once

#include "ui/window_state.h"

namespace diorama {

/// The thing that the movement keys or the mouse control.
enum class Steered { hero, game_camera, observer };

/// Builds the hint bar's entries for the active tool, most useful first. `bindings` are the key bindings that
/// apply now.
std::vector<WindowState::Hint> hints_for(const Session& session, const WindowState& window, Steered by_keys,
                                         Steered by_mouse, std::span<const KeyBinding* const> bindings);

}  // namespace diorama
