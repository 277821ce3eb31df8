// Maps keyboard and mouse input to character controls, using the `input.*` parameters.
#pragma once

#include "ui/input_event.h"
#include "ui/window_state.h"

namespace diorama {

/// The default key ("W", "Space", "Shift") of the action that `key` is bound to; empty if it is unbound.
std::string_view usual_key_for(const PlayerSettings& player, std::string_view key);
/// The movement keys as text for a hint, such as "WASD".
std::string walk_keys(const PlayerSettings& player);

/// Applies the player's sensitivity and invert-Y setting to a look rotation.
vec2 as_preferred(const PlayerSettings& player, vec2 degrees);
/// The stick input that walks the character toward a window pixel in the game camera's picture.
vec2 stick_toward_pixel(const Simulation& simulation, const Layout& layout, vec2 pixel);

}  // namespace diorama
