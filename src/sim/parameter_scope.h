#pragma once

#include <string_view>

namespace diorama {

enum class ParameterScope {
    simulation,  ///< Hashed, recorded and rewound.
    picture,     ///< Recorded, but a rewind leaves it alone.
    player,      ///< Belongs to whoever sits at the window.
};

inline ParameterScope scope_of(std::string_view key) {
    if (key.starts_with("render.") || key.starts_with("view.")) return ParameterScope::picture;
    if (key.starts_with("time.") || key.starts_with("input.")) return ParameterScope::player;
    return ParameterScope::simulation;
}

}  // namespace diorama
