// What a player's devices ask of the character, as the parameters `input.*` say.
#pragma once

#include "ui/input_event.h"
#include "ui/window_state.h"

namespace diorama {

/// The usual key ("W", "Space", "Shift") for the move that `key` is bound to; empty if there is none.
std::string_view usual_key_for(const PlayerSettings& player, std::string_view key);
/// The keys that walk, as a hint shows them.
std::string walk_keys(const PlayerSettings& player);

/// A turn of the view with the player's sensitivity and sense of up.
vec2 as_preferred(const PlayerSettings& player, vec2 degrees);
/// Toward a pixel of the game's picture.
vec2 stick_toward_pixel(const Simulation& simulation, const Layout& layout, vec2 pixel);

}  // namespace diorama
