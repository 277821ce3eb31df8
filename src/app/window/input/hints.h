#pragma once

#include "ui/window_state.h"

namespace diorama {

/// What the movement keys and the mouse move.
enum class Steered { hero, game_camera, observer };

/// What the keys and buttons of the tool in hand do now, the most useful first. `bindings` are those that
/// apply.
std::vector<WindowState::Hint> hints_for(const Session& session, const WindowState& window, Steered by_keys,
                                         Steered by_mouse, std::span<const KeyBinding* const> bindings);

}  // namespace diorama
