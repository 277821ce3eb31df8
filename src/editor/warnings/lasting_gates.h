// The gates that a route can rely on: those between two stationary fixed portals. Shot portals do not count.
#pragma once

#include "world/world.h"

namespace diorama {

bool is_lasting(const World& world, const Gate& gate);
bool is_near_lasting_gate(const World& world, const Aabb& box);
/// The part of `all` that is within `distance` of the start, or of a lasting gate.
Aabb around_start_and_gates(const World& world, const Aabb& all, float distance);

}  // namespace diorama
