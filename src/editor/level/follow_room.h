// Keeps furniture on its floor and against its walls when the room is rescaled or exported again.
#pragma once

#include "formats/scene_file.h"
#include "world/world.h"

namespace diorama {

/// Records how the world's objects fit its room. The world must have a room.
RoomFit fit_of(const World& world);
bool has_same_units(const RoomFit& fit, const Room& room);
/// Whether `room` is the same room that `fit` was recorded in.
bool is_same_room(const RoomFit& fit, const Room& room);

/// The transform from the room of `fit` to the same room with another unit, up axis or origin. It is the
/// identity if only the room's shape has changed.
mat4 room_map(const RoomFit& fit, const Room& room);
mat4 room_map(const RoomFit& fit, const RoomReading& reading, const Aabb& bounds);
/// Transforms a pose by a `room_map`.
Pose mapped_pose(const mat4& map, const Pose& pose);

/// Moves the objects of `fit`, which are still at their old positions, to match the world's new room. Objects
/// that touch move together. Only carved objects change size.
void follow_room(const RoomFit& fit, World& world);

}  // namespace diorama
