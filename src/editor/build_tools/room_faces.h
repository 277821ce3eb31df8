// The faces of walls that are not built, for the wall tool to snap to: an imported room's, and those of
// boxes.
#pragma once

#include "editor/building/building_state.h"

namespace diorama {

bool is_unbuilt_wall(const Object& object);
/// `rounded` taken onto the face that is nearest to `pointer`, or into a corner. Nothing if none is in reach.
std::optional<dvec2> onto_room_face(const World& world, const WallStyle& style, dvec2 pointer, dvec2 rounded,
                                    double reach);
/// Where a wall from this point meets a face, within `reach` of being `length` long.
std::optional<dvec2> room_face_ahead(const World& world, const WallStyle& style, dvec2 from, dvec2 direction,
                                     double length, double reach);

}  // namespace diorama
