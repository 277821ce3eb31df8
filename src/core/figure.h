// The built-in character model: a walker in a yellow raincoat, with a knitted hat, a scarf and a rucksack.
#pragma once

#include "core/frame.h"
#include "techniques/character/animation.h"

namespace diorama {

/// One draw item for each joint, the hips first. The joint poses are relative to `feet`, and the whole figure
/// is scaled about `feet`.
std::vector<DrawItem> figure_items(ObjectId object, const Pose& feet, const JointPoses& joints, float scale);

}  // namespace diorama
