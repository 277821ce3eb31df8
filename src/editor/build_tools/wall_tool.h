// Drawing walls corner after corner, by clicks and by typed lengths.
#pragma once

#include "editor/building/building_state.h"

namespace diorama {

struct Editor;

/// What a click, or Enter after a typed length, would do.
struct WallAim {
    dvec2 corner{0};
    bool has_snapped = false;            ///< Snapped to a wall, a corner or the start of the chain.
    std::optional<WallSketch::Leg> leg;  ///< Unset before the first corner, as is `line`.
    std::optional<WallLine> line;
    double degrees = 0;  ///< The angle to the previous wall, or to the room frame for the first wall.
};

/// Unset if the pointer misses the storey's plane, or is on the last corner.
std::optional<WallAim> wall_aim(const Editor& editor);
/// Starts a chain at the aimed corner, or adds a wall up to it. Returns the new wall's name, if there is one.
Result<std::string> add_corner(Editor& editor);
/// Drops the legs whose walls have been undone.
void resynchronise_sketch(const World& world, WallSketch& sketch);

}  // namespace diorama
