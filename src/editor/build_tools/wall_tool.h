// Drawing walls corner after corner, by clicks and by typed lengths.
#pragma once

#include "editor/building/building_state.h"

namespace diorama {

struct Editor;

/// What a click, or Enter after a typed length, would do.
struct WallAim {
    dvec2 corner{0};
    bool has_snapped = false;            ///< To a wall, a corner or the chain's own start.
    std::optional<WallSketch::Leg> leg;  ///< Unset before the first corner, like the rest.
    std::optional<WallLine> line;
    double degrees =
        0;  ///< Of the corner that it makes with the last wall; for the first, from the room frame.
};

/// Nothing where the pointer is off the storey's plane, or on the last corner.
std::optional<WallAim> wall_aim(const Editor& editor);
/// Begins a chain there, or adds a wall to it. Gives the wall's name, if it has added one.
Result<std::string> add_corner(Editor& editor);
/// Forgets the legs whose walls an undo has taken back.
void resynchronise_sketch(const World& world, WallSketch& sketch);

}  // namespace diorama
