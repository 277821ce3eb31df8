// The space before each of the world's gates, which furniture has to leave free.
#pragma once

#include "world/world.h"

namespace diorama {

/// Whether these objects, after a rigid move, would be in the way of what comes through a gate.
bool blocks_a_gate(const World& world, std::span<const Object> objects, const Pose& move = {});

/// The placed items that are, but for loose ones, which can be pushed aside.
std::vector<ObjectId> items_blocking_gates(const World& world);
std::string describe_blocked_gate(const World& world, ObjectId item);

}  // namespace diorama
