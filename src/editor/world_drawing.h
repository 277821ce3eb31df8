// The world's objects as draw items, sliced and cloned where they are partway through a portal.
#pragma once

#include "core/frame.h"
#include "world/world.h"

namespace diorama {

/// Appends the draw items of one object at a pose, without its children.
void add_draw_items(const Object& object, const Pose& pose, std::vector<DrawItem>& items);
/// Clips the frame's items from index `first` onward at the gates that they are in, and adds their clones.
void slice_and_clone(Frame& frame, std::size_t first, const EnteredGates& entered,
                     const GateRemedies& remedies);
/// Adds every shown object, interpolated by `blend` from the last tick to this one.
void draw_world(Frame& frame, const World& world, float blend);

}  // namespace diorama
