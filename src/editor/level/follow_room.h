// When a room is rescaled or exported anew, what stood on its floor or against its walls goes on doing so.
#pragma once

#include "formats/scene_file.h"
#include "world/world.h"

namespace diorama {

/// Of a world that has a room.
RoomFit fit_of(const World& world);
bool has_same_units(const RoomFit& fit, const Room& room);
/// Whether it is the very room that `fit` was taken in.
bool is_same_room(const RoomFit& fit, const Room& room);

/// From a place in the room of `fit` to the same place in that room at another unit, up axis or origin. Where
/// only its shape has changed, places stay as they are.
mat4 room_map(const RoomFit& fit, const Room& room);
mat4 room_map(const RoomFit& fit, const RoomReading& reading, const Aabb& bounds);
/// A pose, taken through such a map.
Pose mapped_pose(const mat4& map, const Pose& pose);

/// Moves the objects of a world that has the new room, and the objects of `fit` at their old places. They
/// keep their sizes, unless they were carved out of the room, and those that touch each other move as one.
void follow_room(const RoomFit& fit, World& world);

}  // namespace diorama
