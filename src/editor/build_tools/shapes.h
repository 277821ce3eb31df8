// Blocks, ramps and stairs: dragging one out, and resizing it.
#pragma once

#include "editor/building/building_state.h"

namespace diorama {

struct Editor;

/// A block of the block tool, a ramp or stairs.
bool is_built_shape(const ObjectSpec& spec);
/// One that fills this box.
ObjectSpec shape_filling(Structure::Form form, const Obb& box);
/// The box that a shape fills.
Obb box_of_shape(const ObjectSpec& shape);
/// Fails, and changes nothing, where an edge is too short or too long.
Status set_shape_box(World& world, ObjectId id, const Obb& box);
/// Gives a shape this width, height and depth. The middle of its underside stays.
Status resize_shape(World& world, ObjectId id, vec3 size);

// With the block, ramp or stairs tool, and the pointer's ray.

/// Where a drag would begin.
std::optional<Pose> shape_start(const Editor& editor);
/// What the drag has made so far; nothing while that is too small.
std::optional<ObjectSpec> sketched_shape(const Editor& editor);

}  // namespace diorama
