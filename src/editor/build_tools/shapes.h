// Blocks, ramps and stairs: dragging one out, and resizing it.
#pragma once

#include "editor/building/building_state.h"

namespace diorama {

struct Editor;

/// Whether the object is a ramp, stairs, or a block made by the block tool.
bool is_built_shape(const ObjectSpec& spec);
/// A shape of this form that fills `box`.
ObjectSpec shape_filling(Structure::Form form, const Obb& box);
/// The box that a shape fills.
Obb box_of_shape(const ObjectSpec& shape);
/// Makes the shape fill `box`. Fails without changes if an edge is too short or too long.
Status set_shape_box(World& world, ObjectId id, const Obb& box);
/// Sets a shape's width, height and depth. The centre of its underside stays in place.
Status resize_shape(World& world, ObjectId id, vec3 size);

// These functions are for the block, ramp and stairs tools, and use the pointer's ray.

/// Where a drag would begin.
std::optional<Pose> shape_start(const Editor& editor);
/// The shape dragged out so far. Unset while it is too small.
std::optional<ObjectSpec> sketched_shape(const Editor& editor);

}  // namespace diorama
