// Sorts a world's objects by how a camera sees them.
#pragma once

#include <map>

#include "techniques/visibility/on_screen.h"
#include "world/world.h"

namespace diorama {

/// What the visibility tests take for an object: its own box and those of all that is under it.
struct Outline {
    std::vector<Obb> boxes;
    vec3 center{0};
};

Outline outline_of(const World& world, ObjectId id);

enum class Seen { wholly, partly, through_gate, not_at_all };

/// Every shown object that has a box, judged by that box alone, `blend` of the way through the tick.
std::map<ObjectId, Seen> take_census(const World& world, const Camera& camera, float blend = 1);

}  // namespace diorama
