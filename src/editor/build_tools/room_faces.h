// Lets the wall tool snap to walls that were not built with it: those of an imported room, and boxes.
#pragma once

#include "editor/building/building_state.h"

namespace diorama {

bool is_unbuilt_wall(const Object& object);
/// Projects `rounded` onto the wall face nearest to `pointer`, or snaps it into a corner. Unset if no face is
/// within `reach`.
std::optional<dvec2> onto_room_face(const World& world, const WallStyle& style, dvec2 pointer, dvec2 rounded,
                                    double reach);
/// Where a new wall from `from` along `direction` meets a face, if that is within `reach` of the given
/// `length`.
std::optional<dvec2> room_face_ahead(const World& world, const WallStyle& style, dvec2 from, dvec2 direction,
                                     double length, double reach);

}  // namespace diorama
